// Written in ES5, so that it runs where the other scripts cannot. It runs just before the page's module.
(function () {
  function showOnlyTheNotice() {
    var notice = document.getElementById("old-browser");
    if (!notice) return;
    // With its page gone, the module cannot take a seat that its player would never see.
    while (document.body.firstChild) document.body.removeChild(document.body.firstChild);
    notice.removeAttribute("hidden");
    notice.style.cssText = "margin: 1em; padding: 1em; font-size: 1.3em";
    document.body.appendChild(notice);
  }

  /** A module that cannot be parsed is reported like any error, but before the page has loaded. @param {ErrorEvent} event */
  function checkError(event) {
    var isOurs = (event.filename || "").indexOf("/static/") >= 0;
    if (isOurs && /SyntaxError/.test(event.message) && !/JSON/.test(event.message)) showOnlyTheNotice();
  }

  // Safari has had the last three since 15.4.
  var isRecent =
    "noModule" in document.createElement("script") &&
    "showModal" in document.createElement("dialog") &&
    "hasOwn" in Object &&
    "structuredClone" in window;
  if (!isRecent) return showOnlyTheNotice();
  window.addEventListener("error", checkError);
  window.addEventListener("load", function () {
    window.removeEventListener("error", checkError);
  });
})();
