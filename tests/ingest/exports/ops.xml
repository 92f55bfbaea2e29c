<?xml version="1.0" encoding="UTF-8"?>
<ops:world-patent-data xmlns="http://www.epo.org/exchange" xmlns:ops="http://ops.epo.org"><exchange-documents>
<exchange-document family-id="35000001" country="US" doc-number="2006140001" kind="A1"><bibliographic-data>
<publication-reference><document-id document-id-type="docdb"><date>20060629</date></document-id></publication-reference>
<classifications-ipcr><classification-ipcr><text>B01D  33/    06            A I</text></classification-ipcr></classifications-ipcr>
<priority-claims><priority-claim><document-id document-id-type="epodoc"><doc-number>NL20041010001</doc-number><date>20041228</date></document-id></priority-claim></priority-claims>
<invention-title lang="en">Water filter</invention-title>
</bibliographic-data></exchange-document></exchange-documents></ops:world-patent-data>
