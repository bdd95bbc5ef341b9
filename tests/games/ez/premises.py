"""A premise of the GM's own."""

OWN = {
    "title": "Moon Bakers",
    "setting": "A bakery on the moon.",
    "problem": "The yeast has escaped.",
    "name_question": "Who are you?",
    "specialty_question": "What do you bake?",
    "alone": "Why the moon?\n\n",
    "together": "Why do you envy { LEFT }?\nWhat do you owe {right}?",
}
