"""The database's tables, as the steps that build them."""

_OF_LEARNER = "TEXT NOT NULL REFERENCES learners (id) ON DELETE CASCADE"
_OF_ATTEMPT = "TEXT NOT NULL REFERENCES attempts (id) ON DELETE CASCADE"
_REMOVABLE = "removed INTEGER NOT NULL, changed_at TEXT NOT NULL"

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
    (
        "ALTER TABLE learners RENAME COLUMN created_at TO changed_at",
        "DROP INDEX learners_by_name",
        "ALTER TABLE learners DROP COLUMN name_key",
        "ALTER TABLE learners ADD COLUMN first_language TEXT",
        "ALTER TABLE learners ADD COLUMN accent TEXT NOT NULL DEFAULT 'either'",
        "ALTER TABLE learners ADD COLUMN strictness TEXT NOT NULL DEFAULT 'standard'",
        "ALTER TABLE learners ADD COLUMN voice TEXT",
        "ALTER TABLE learners ADD COLUMN model_set TEXT",
        "ALTER TABLE attempts RENAME TO old_attempts",
        f"""CREATE TABLE attempts (
            id TEXT PRIMARY KEY NOT NULL,
            learner_id {_OF_LEARNER},
            made_at TEXT NOT NULL,
            moved_at TEXT NOT NULL,
            assessed_at TEXT NOT NULL,
            text TEXT NOT NULL,
            phones TEXT,
            contrast TEXT,
            accent TEXT NOT NULL,
            lesson_id TEXT,
            check_up_id TEXT,
            assignment_id TEXT,
            source_file TEXT,
            model_set TEXT NOT NULL,
            status TEXT NOT NULL,
            score REAL,
            said_right INTEGER
        )""",
        # Apart from the attempts, so that listing those reads little.
        f"""CREATE TABLE assessments (
            attempt_id {_OF_ATTEMPT} PRIMARY KEY,
            decoded TEXT NOT NULL
        )""",
        """INSERT INTO attempts (
            id, learner_id, made_at, moved_at, assessed_at,
            text, phones, contrast, accent, model_set, status, score
        ) SELECT
            id, learner_id, made_at, made_at, made_at,
            text, phones, contrast, accent, model_set, status, score
        FROM old_attempts""",
        "INSERT INTO assessments SELECT id, assessment FROM old_attempts",
        "DROP TABLE old_attempts",
        "CREATE INDEX attempts_by_learner ON attempts (learner_id, made_at, id)",
        """CREATE INDEX attempts_by_assignment ON attempts (assignment_id, learner_id)
            WHERE assignment_id IS NOT NULL""",
        # Remembered, so that a merge doesn't bring a take back.
        f"""CREATE TABLE discarded_attempts (
            id TEXT PRIMARY KEY NOT NULL,
            learner_id {_OF_LEARNER}
        )""",
        # Outlives a crash between deleting a row and deleting its file.
        "CREATE TABLE recordings_to_delete (id TEXT NOT NULL)",
        f"""CREATE TABLE mutings (
            learner_id {_OF_LEARNER},
            phone TEXT NOT NULL,
            {_REMOVABLE},
            PRIMARY KEY (learner_id, phone)
        )""",
        f"""CREATE TABLE classes (
            id TEXT PRIMARY KEY NOT NULL,
            name TEXT NOT NULL,
            model_set TEXT,
            {_REMOVABLE}
        )""",
        f"""CREATE TABLE memberships (
            class_id TEXT NOT NULL REFERENCES classes (id),
            learner_id {_OF_LEARNER},
            {_REMOVABLE},
            PRIMARY KEY (class_id, learner_id)
        )""",
        f"""CREATE TABLE listening_answers (
            id TEXT PRIMARY KEY NOT NULL,
            learner_id {_OF_LEARNER},
            lesson_id TEXT NOT NULL,
            played TEXT NOT NULL,
            picked TEXT NOT NULL,
            voice TEXT NOT NULL,
            made_at TEXT NOT NULL,
            assignment_id TEXT
        )""",
        "CREATE INDEX answers_by_learner ON listening_answers (learner_id, made_at)",
        f"""CREATE TABLE overrulings (
            attempt_id {_OF_ATTEMPT},
            word_index INTEGER NOT NULL,
            phone_index INTEGER NOT NULL,
            expected TEXT NOT NULL,
            said TEXT NOT NULL,
            pronunciation TEXT NOT NULL,
            {_REMOVABLE},
            PRIMARY KEY (attempt_id, word_index, phone_index, expected)
        )""",
        f"""CREATE TABLE lessons (
            id TEXT PRIMARY KEY NOT NULL,
            lesson TEXT NOT NULL,
            pronunciations TEXT NOT NULL,
            {_REMOVABLE}
        )""",
        """CREATE TABLE model_recordings (
            lesson_id TEXT NOT NULL REFERENCES lessons (id),
            text TEXT NOT NULL,
            changed_at TEXT NOT NULL,
            flac BLOB NOT NULL,
            PRIMARY KEY (lesson_id, text)
        )""",
        f"""CREATE TABLE assignments (
            id TEXT PRIMARY KEY NOT NULL,
            lesson_id TEXT NOT NULL,
            title TEXT NOT NULL,
            prompts TEXT NOT NULL,
            class_id TEXT,
            learner_ids TEXT NOT NULL,
            due TEXT,
            set_at TEXT NOT NULL,
            {_REMOVABLE}
        )""",
        f"""CREATE TABLE marks (
            assignment_id TEXT NOT NULL,
            learner_id {_OF_LEARNER},
            grade TEXT NOT NULL,
            comment TEXT NOT NULL,
            attempts_seen INTEGER NOT NULL,
            changed_at TEXT NOT NULL,
            PRIMARY KEY (assignment_id, learner_id)
        )""",
        f"""CREATE TABLE comments (
            attempt_id {_OF_ATTEMPT} PRIMARY KEY,
            text TEXT NOT NULL,
            changed_at TEXT NOT NULL
        )""",
        # The rest is derived from the attempts and overrulings. Ids are bytes here, and times are
        # microseconds, since a school has millions of sounds. An insertion's `expected` is empty.
        """CREATE TABLE sounds (
            learner BLOB NOT NULL,
            expected TEXT NOT NULL,
            made_at INTEGER NOT NULL,
            attempt BLOB NOT NULL,
            position INTEGER NOT NULL,
            word_index INTEGER NOT NULL,
            place INTEGER NOT NULL,
            word TEXT NOT NULL,
            heard TEXT,
            left TEXT NOT NULL,
            right TEXT NOT NULL,
            verdict TEXT NOT NULL,
            PRIMARY KEY (learner, expected, made_at, attempt, position)
        ) WITHOUT ROWID""",
        "CREATE TABLE attempts_to_index AS SELECT id FROM attempts",
        f"""CREATE TABLE digests (
            learner_id {_OF_LEARNER} PRIMARY KEY,
            revision INTEGER NOT NULL,
            method TEXT,
            digest TEXT
        )""",
        # The ids that a learner has on other computers.
        f"CREATE TABLE other_ids (id TEXT PRIMARY KEY NOT NULL, learner_id {_OF_LEARNER})",
        "CREATE TABLE settings (key TEXT PRIMARY KEY NOT NULL, value TEXT NOT NULL)",
    ),
    (
        # Outlives the take, so that a former owner's files don't bring it back once it is deleted.
        f"""CREATE TABLE former_owners (
            attempt_id TEXT NOT NULL,
            learner_id {_OF_LEARNER},
            PRIMARY KEY (attempt_id, learner_id)
        )""",
    ),
)
