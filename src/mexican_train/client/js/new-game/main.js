import { startPage } from "../page/start.js";
import { startForm } from "./form.js";

startPage();
startForm();
