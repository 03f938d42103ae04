"""Two small inputs whose cost must grow no faster than their length."""


def chained_definitions(count):
    """Each rests on the one before, twice over, and the last step is wrong."""
    opening = r"Let $W \in \mathbb{R}^{n \times n}$ and $h_{0} \in \mathbb{R}^n$."
    definitions = (f"$$h_{{{k}}} = h_{{{k - 1}}} + W h_{{{k - 1}}}$$" for k in range(1, count + 1))
    return "\n\n".join((opening, *definitions, f"Therefore\n\n$$h_{{{count}}} = (I - W) h_{{{count - 1}}}$$\n"))


def long_sentence(count):
    """One sentence with so many inline equations."""
    return "We have " + ", ".join(f"$a_{{{k}}} = {k} b + c$" for k in range(1, count + 1)) + ".\n"
