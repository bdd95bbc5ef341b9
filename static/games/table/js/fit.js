// The shared screen cannot scroll, so what it shows is made to fit. Other screens load none of that.

if (document.querySelector(".for-screen")) import("./fit/screen.js");
