"""The database's tables, as the steps that build them."""

# The schema's version is the number of steps applied. Add a step; never change a released one.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE learners (
            id TEXT PRIMARY KEY NOT NULL,
            name TEXT NOT NULL,
            name_key TEXT NOT NULL,
            created_at TEXT NOT NULL
        )""",
        "CREATE INDEX learners_by_name ON learners (name_key)",
        """CREATE TABLE attempts (
            id TEXT PRIMARY KEY NOT NULL,
            learner_id TEXT NOT NULL REFERENCES learners (id),
            made_at TEXT NOT NULL,
            text TEXT NOT NULL,
            phones TEXT,
            contrast TEXT,
            accent TEXT NOT NULL,
            model_set TEXT NOT NULL,
            status TEXT NOT NULL,
            score REAL,
            assessment TEXT NOT NULL
        )""",
        "CREATE INDEX attempts_by_learner ON attempts (learner_id, made_at)",
    ),
)
