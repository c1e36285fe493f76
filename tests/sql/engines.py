"""The four databases, to hold some rows and run a query. A server lives in a temporary folder, with no port."""

import os
import shutil
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from datetime import date, datetime
from pathlib import Path

import duckdb
import pg8000.native
import pymysql

TYPES = {str: "TEXT", int: "BIGINT", float: "DOUBLE PRECISION", bool: "BOOLEAN", date: "DATE", datetime: "TIMESTAMP"}
MISSING = "{} is not installed. On Debian or Ubuntu, `make test-sql` installs it."


class Engine:
    quote, mark = '"', "?"
    types, zoned = TYPES, "TIMESTAMPTZ"

    def __init__(self, connection):
        self.connection = connection

    def run(self, sql, values=None):
        """The names and the rows of the result."""
        cursor = self.connection.cursor() if self.dialect != "duckdb" else self.connection
        cursor.execute(sql) if values is None else cursor.execute(sql, values)
        return ([each[0] for each in cursor.description], cursor.fetchall()) if cursor.description else ([], [])

    def name(self, text):
        return self.quote + text.replace(self.quote, self.quote * 2) + self.quote

    def stored(self, cell):
        return cell

    def load(self, names, rows):
        """Each column takes the type of its cells. Text ignores case, as far as the database lets it."""

        def type_of(cells):
            first = next((cell for cell in cells if cell is not None), "")
            return self.zoned if getattr(first, "tzinfo", None) else self.types[type(first)]

        self.run("DROP TABLE IF EXISTS data")
        self.create([(self.name(name), type_of(cells)) for name, cells in zip(names, zip(*rows))], rows)

    def create(self, columns, rows):
        self.run(f"CREATE TABLE data ({', '.join(map(' '.join, columns))})")
        marks = ", ".join([f"({', '.join([self.mark] * len(rows[0]))})"] * len(rows))
        self.run(f"INSERT INTO data VALUES {marks}", [self.stored(cell) for row in rows for cell in row])

    def answers(self, sql):
        names, rows = self.run(sql)
        return [dict(zip(names, row)) for row in rows]


class Sqlite(Engine):
    dialect, types = "sqlite", TYPES | {str: "TEXT COLLATE NOCASE"}

    def stored(self, cell):
        return str(cell) if isinstance(cell, date) else cell


class DuckDb(Engine):
    dialect, types = "duckdb", TYPES | {str: "TEXT COLLATE NOCASE"}

    def answers(self, sql):
        """Its client would need pytz to hand back a time with a zone."""
        zoned = [name for name, kind, *_ in self.run("DESCRIBE data")[1] if "ZONE" in kind]
        wanted = f"* EXCLUDE ({', '.join(map(self.name, zoned))})"
        return super().answers(f"SELECT {wanted} FROM ({sql.rstrip().rstrip(';')})" if zoned else sql)


class Postgres(Engine):
    dialect, types = "postgres", TYPES | {str: "TEXT COLLATE caseless"}

    def run(self, sql, values=None):
        found = self.connection.execute_simple(sql)
        return [column["name"] for column in found.columns or ()], found.rows or []

    def create(self, columns, rows):
        """INSERT would put a short row in the gap at the end of an earlier page, and the tests rely on the order."""
        lines = (", ".join(pg8000.native.literal(None if cell is None else str(cell)) for cell in row) for row in rows)
        values = ", ".join(f"({line})" for line in lines)
        typed = ", ".join(f"column{place}::{kind} AS {name}" for place, (name, kind) in enumerate(columns, 1))
        self.run(f"CREATE TABLE data AS SELECT {typed} FROM (VALUES {values}) AS given")


class MariaDb(Engine):
    dialect, quote, mark = "mysql", "`", "%s"
    types, zoned = TYPES | {datetime: "DATETIME(6)"}, "DATETIME(6)"

    def name(self, text):
        return super().name(text.rstrip())

    def stored(self, cell):
        return (cell - cell.utcoffset()).replace(tzinfo=None) if getattr(cell, "tzinfo", None) else cell


@contextmanager
def sqlite():
    with closing(sqlite3.connect(":memory:")) as connection:
        yield Sqlite(connection)


@contextmanager
def duck():
    with duckdb.connect(config={"threads": 1, "autoinstall_known_extensions": False}) as connection:
        connection.execute("SET TimeZone = 'Asia/Kolkata'")
        yield DuckDb(connection)


def program(name, *folders):
    found = shutil.which(name, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))
    assert found, MISSING.format(name)
    return found


@contextmanager
def server(prepare, start, connect):
    """The commands are functions of the folder. Neither server will run as root."""
    user = {"user": "nobody"} if os.geteuid() == 0 else {}
    with tempfile.TemporaryDirectory(prefix="census-sql-") as folder, tempfile.TemporaryFile() as log:
        if user:
            shutil.chown(folder, **user)
        options = {"cwd": folder, "stdout": log, "stderr": log, **user}

        def said():
            log.seek(0)
            return log.read().decode(errors="replace")

        assert subprocess.run(prepare(folder), **options).returncode == 0, said()
        with subprocess.Popen(start(folder), **options) as process:
            try:
                for _ in range(600):
                    try:
                        connection = connect(folder)
                        break
                    except (pg8000.native.Error, pymysql.Error):
                        assert process.poll() is None, said()
                        time.sleep(0.1)
                else:
                    raise AssertionError(f"The server did not start in a minute.\n{said()}")
                with closing(connection):
                    yield connection
            finally:
                process.terminate()


@contextmanager
def postgres():
    initdb = program("initdb", *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))
    binary = Path(initdb).resolve().with_name("postgres")
    with server(
        lambda folder: [initdb, "-D", f"{folder}/data", "-U", "census", "-E", "UTF8", "--no-locale", "--no-sync"],
        lambda folder: [binary, "-D", f"{folder}/data", "-k", folder, "-p", "5432", "-h", "", "-F"],
        lambda folder: pg8000.native.Connection("census", database="postgres", unix_sock=f"{folder}/.s.PGSQL.5432"),
    ) as connection:
        connection.run("CREATE COLLATION caseless (provider = icu, locale = 'und-u-ks-level1', deterministic = false)")
        connection.run("SET TimeZone = 'Asia/Kolkata'")
        yield Postgres(connection)


@contextmanager
def mariadb():
    def options(folder):
        return ["--no-defaults", f"--datadir={folder}/data", f"--tmpdir={folder}", "--innodb-log-file-size=8M"]

    install, binary = program("mariadb-install-db"), program("mariadbd", "/usr/sbin")
    with server(
        lambda folder: [install, *options(folder), "--auth-root-authentication-method=normal", "--skip-test-db"],
        lambda folder: [
            binary,
            *options(folder),
            f"--socket={folder}/socket",
            f"--pid-file={folder}/pid",
            "--skip-networking",
            "--default-storage-engine=MyISAM",
        ],
        lambda folder: pymysql.connect(unix_socket=f"{folder}/socket", user="root", charset="utf8mb4", autocommit=True),
    ) as connection:
        engine = MariaDb(connection)
        engine.run("CREATE DATABASE census CHARACTER SET utf8mb4 COLLATE utf8mb4_general_ci")
        engine.run("USE census")
        yield engine


ENGINES = {"sqlite": sqlite, "duckdb": duck, "postgres": postgres, "mysql": mariadb}
