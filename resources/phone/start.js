// Starts the page, or tells an older browser why it can't. So this one file keeps to ES5.

(function () {
  // Of all that the page uses, <dialog> came last to Safari and Firefox, and :is() to Chrome.
  var hasDialog = "HTMLDialogElement" in window;
  var hasIs = "CSS" in window && CSS.supports("selector(:is(a))");
  if (hasDialog && hasIs) {
    var page = document.createElement("script");
    page.type = "module";
    page.src = "/page.js";
    document.body.appendChild(page);
  } else {
    /** @type {HTMLElement} */ (document.getElementById("too-old")).removeAttribute("hidden");
  }
})();
