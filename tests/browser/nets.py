"""Nets that several tests report on, as the words that follow `tinct report`."""

CELL = ("nets/manufacturing.tinct", "--variant", "Assigned")
TROLLEYS = ("nets/trolleys.tinct",)
# A small suite makes the page quicker to load.
SUPPLY_CHAIN = ("nets/supply_chain.tinct", "--cover", "transitions")

LEVELS = ("""colset Number = int with 0..3; var n : Number; place P : Number = 0;
             transition Up [n < 3] label n in P : n out P : n + 1;
             transition Leap [n < 2] label n in P : n out P : n + 2;
             transition Rest in P : 3;
             final null P; level Slow without Leap; level Fast;""",)

MODULES = ("""module Stage port From; port To; transition Work in From out To; end;
              module Line port From; port To; place Between;
                instance inner = Stage with From = From, To = Between;
                transition Pack in Between out To;
              end;
              place Raw = (); place Half; place Done; final size Done = 1;
              instance first = Stage with From = Raw, To = Half;
              instance second = Line with From = Half, To = Done;""",)
