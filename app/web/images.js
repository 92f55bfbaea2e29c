// Saves a chart as it is seen. It gets the page's background, without which a dark theme's text would vanish on a slide.
if (!window.atlasImages) {
  window.atlasImages = true;
  document.addEventListener("click", ({ target }) => {
    if (!target.matches(".atlas-image")) return;
    let around = target;
    while (!around.querySelector(".js-plotly-plot")) around = around.parentElement;
    const chart = around.querySelector(".js-plotly-plot");
    const background = getComputedStyle(document.querySelector(".stApp")).backgroundColor;
    window.Plotly.downloadImage(
      { data: chart.data, layout: { ...chart.layout, paper_bgcolor: background } },
      {
        format: target.value,
        filename: target.name,
        width: chart.clientWidth,
        height: chart.clientHeight,
        scale: target.value === "png" ? 3 : 1,
      },
    );
  });
}
