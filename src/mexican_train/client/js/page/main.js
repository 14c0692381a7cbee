// The entry of every page that has no script of its own.
import { startPage } from "./start.js";

startPage();
