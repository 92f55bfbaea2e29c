// The two clicks that the browser answers by itself.
if (!window.atlasClicks) {
  window.atlasClicks = true;

  // The image gets the page's background, without which a dark theme's text would vanish on a slide.
  const saveChart = (button) => {
    let around = button;
    while (!around.querySelector(".js-plotly-plot")) around = around.parentElement;
    const chart = around.querySelector(".js-plotly-plot");
    const background = getComputedStyle(document.querySelector(".stApp")).backgroundColor;
    window.Plotly.downloadImage(
      { data: chart.data, layout: { ...chart.layout, paper_bgcolor: background } },
      {
        format: button.value,
        filename: button.name,
        width: chart.clientWidth,
        height: chart.clientHeight,
        scale: button.value === "png" ? 3 : 1,
      },
    );
  };

  document.addEventListener("click", ({ target, ctrlKey, metaKey }) => {
    if (target.matches(".atlas-image")) saveChart(target);
    // Streamlit stays scrolled down when a link leads from one patent to another.
    if (target.closest('[data-testid="stPageLink"] a') && !ctrlKey && !metaKey) {
      document.querySelector('[data-testid="stMain"]').scrollTo(0, 0);
    }
  });
}
