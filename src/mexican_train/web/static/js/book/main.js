import { keepOfflinePages } from "../offline/pages.js";
import { startPage } from "../page/start.js";
import { startLiveParts } from "./live.js";
import { showLocalTimes, startTimeForm } from "./times.js";

startPage();
showLocalTimes();
startTimeForm();
startLiveParts(showLocalTimes);
keepOfflinePages();
