// The reference, on a page that is not live.

import "../../games/table/js/page.js";
import "./look_up.js";
