// The guild's scripts for a live page. A script that a patch brings does not run, so a job's is here
// before the job begins.

import "./reference/look_up.js";
import "./job/picker.js";
