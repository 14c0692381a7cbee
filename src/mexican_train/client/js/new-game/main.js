import { startPage } from "../page/start.js";
import { startForm } from "./form.js";
import { stayAtTheTable } from "./staying.js";

startPage();
startForm();
stayAtTheTable();
