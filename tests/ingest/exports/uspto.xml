<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE us-patent-grant SYSTEM "us-patent-grant-v45.dtd" [ ]>
<us-patent-grant><us-bibliographic-data-grant>
<publication-reference><document-id><country>US</country><doc-number>09000001</doc-number><kind>B2</kind><date>20150407</date></document-id></publication-reference>
<priority-claims><priority-claim><country>JP</country><doc-number>2010-000001</doc-number><date>20100102</date></priority-claim></priority-claims>
<classifications-cpc><main-cpc><classification-cpc><section>B</section><class>01</class><subclass>D</subclass><main-group>33</main-group><subgroup>06</subgroup></classification-cpc></main-cpc></classifications-cpc>
<invention-title>Water filter</invention-title>
<us-parties><inventors><inventor><addressbook><last-name>Lee</last-name><first-name>Ann</first-name></addressbook></inventor></inventors></us-parties>
<assignees><assignee><addressbook><orgname>Acme, Inc.</orgname></addressbook></assignee></assignees>
</us-bibliographic-data-grant>
<abstract><p>The filter cleans H<sub>2</sub>O at 5&deg;.</p></abstract>
<claims><claim><claim-text>1. A filter comprising:<claim-text>a screen.</claim-text></claim-text></claim><claim><claim-text>2. The filter of <claim-ref>claim 1</claim-ref>.</claim-text></claim></claims>
</us-patent-grant>
<?xml version="1.0" encoding="UTF-8"?>
<sequence-cwu><number>1</number></sequence-cwu>
<?xml version="1.0" encoding="UTF-8"?>
<us-patent-grant><us-bibliographic-data-grant>
