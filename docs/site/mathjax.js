window.MathJax = {
  loader: { load: ["mathtools", "textmacros", "textcomp", "upgreek", "gensymb"].map((name) => `[tex]/${name}`) },
  tex: {
    packages: { "[+]": ["mathtools", "textmacros", "textcomp", "upgreek", "gensymb"] },
    // A wide formula scrolls from its left end, so on a narrow screen only a number on that side is in view.
    tagSide: window.innerWidth < 800 ? "left" : "right",
  },
  startup: {
    // Typesetting moves all that follows a formula, and so the place to which a link has led.
    pageReady: () =>
      MathJax.startup.defaultPageReady().then(() => {
        document.querySelector(":target")?.scrollIntoView({ behavior: "instant" });
      }),
  },
};
