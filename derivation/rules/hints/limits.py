"""How far the searches for a hint go. Past a limit the finding stands, with a lesser hint."""

ASSUMPTIONS = 60  # candidate assumptions screened for one step
ASSUMPTION_WORK = 6_000  # those candidates times the subterms of the step
REPAIRS = 300  # edits considered for one step
REDUCED_REPAIRS = 60  # the same for a step about an optimum or a proportion, where each takes several claims
STEP_NODES = 500  # of syntax; in a longer step only single tokens are edited
TOKEN_STEP_NODES = 800  # a longer step gets no repair
TOKEN_WORK = 30_000  # edits of a sign, or of a digit by one, times the nodes of the step
RARE_TOKEN_WORK = 400  # the same for the other edits of one token, and again for minus signs that were left out
FULL_LOOKS = 30  # edited steps that need points of their own, which must be solved for
REDUCED_LOOK = 2  # how many of those one step about an optimum or a proportion counts for
RIVALS = 80  # edits as likely as a repair that are tried, to tell whether it is the only one
REPAIR_WORK = 18_000  # edited steps times their nodes
ONE_SLIP = 40  # a budget that reaches only the likeliest edits
A_FEW_SLIPS = 120  # one that reaches most single edits of a short step
BLIND_LOOKS = 6  # edited steps of which a first look tells nothing, before a search that has seen no other gives up
JUDGED = 10  # candidates that pass the screen and so go before both judges
JUDGED_BOUNDS = 3  # the same for an inequality, which many edits seem to mend; these are only tested
PAIRED = 14  # how many of the likeliest edits are also tried two at a time
SYMBOLS = 12  # symbols tried as the missing or the right one
FACTORS = 12  # in a product whose factors are rearranged
FITTED_TERMS = 4  # terms whose numeric factor is fitted
DIFFERENCE_TERMS = 600  # nodes of a step, with its definitions written out, whose difference is simplified
DIFFERENCE_LENGTH = 240  # characters of LaTeX; a longer difference helps nobody
DENOMINATOR = 10_000  # of a number that is put for a wrong one
