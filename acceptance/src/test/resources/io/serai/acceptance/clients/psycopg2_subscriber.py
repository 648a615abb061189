"""Follows a view with a named cursor, as the manual shows."""
import psycopg2

writer = psycopg2.connect("")
writer.autocommit = True
write = writer.cursor().execute
write("CREATE TABLE tick (n integer); CREATE MATERIALIZED VIEW ticks AS SELECT count(*) FROM tick")

with psycopg2.connect("") as reader, reader.cursor("changes") as changes:
    changes.execute("SUBSCRIBE ticks")
    for timestamp, weight, count in changes:
        print(weight, count)
        if count == 2:
            break
        if weight > 0:
            write("INSERT INTO tick VALUES (1)")
write("DROP TABLE tick CASCADE")
