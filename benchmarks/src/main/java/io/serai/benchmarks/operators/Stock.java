package io.serai.benchmarks.operators;

import io.serai.warehouse.Session;
import io.serai.warehouse.Warehouse;
import java.util.Random;

/** The two tables at one size, in a schema of their own: items, and a box for each ten of them. */
final class Stock {
  private static final int ITEMS_IN_A_BOX = 10;
  private static final int LOAD_ROWS = 200_000;

  private static final String CREATE =
      """
      CREATE TABLE item (id int PRIMARY KEY, box int, parent int, price int, at timestamptz, tags int[]);
      CREATE TABLE box (id int PRIMARY KEY, first int, last int, size int)""";

  /** Prices lie all over. Each box's items form a chain, and items come a minute apart. */
  private static final String ADD_ITEMS =
      """
      INSERT INTO item SELECT i, i / 10, CASE WHEN i % 10 > 0 THEN i - 1 END, i * 7919::bigint % 1000003,
        timestamptz '2020-01-01' + i * interval '1 minute', ARRAY[i % 3, i % 5]
      FROM generate_series($1::int, $2::int) i""";

  private static final String ADD_BOXES =
      "INSERT INTO box SELECT i, 10 * i, 10 * i + 9, i % 7 FROM generate_series($1::int, $2::int) i";

  private final Session session;
  private final int items;
  private final Random random = new Random(1);

  Stock(Warehouse warehouse, String schema, int items) {
    this.session = warehouse.session();
    this.items = items;
    session.execute("CREATE SCHEMA %1$s; SET search_path = %1$s".formatted(schema));
    session.execute("SET read_wait_timeout = 0");
    session.execute(CREATE);
    for (int from = 0; from < items; from += LOAD_ROWS) {
      session.execute(ADD_ITEMS, from, Math.min(items, from + LOAD_ROWS) - 1);
    }
    session.execute(ADD_BOXES, 0, items / ITEMS_IN_A_BOX - 1);
    session.execute("CHECKPOINT");
  }

  /** Returns once the view is filled. */
  void createView(Subject subject) {
    session.execute("CREATE MATERIALIZED VIEW subject AS " + subject.sql());
    session.execute("SELECT 1 FROM subject LIMIT 1");
  }

  /** Deletes a row in one commit, and inserts it again in another. */
  void changeTwice(Subject.Change change) {
    int id =
        switch (change) {
          case ANY_ITEM -> random.nextInt(items);
          case FIRST_ITEM -> 0;
          case LAST_ITEM -> items - 1;
          case ANY_BOX -> random.nextInt(items / ITEMS_IN_A_BOX);
        };
    boolean isBox = change == Subject.Change.ANY_BOX;
    session.execute("DELETE FROM " + (isBox ? "box" : "item") + " WHERE id = $1", id);
    session.execute(isBox ? ADD_BOXES : ADD_ITEMS, id, id);
  }

  void verify(Subject subject) {
    if (!session.execute("VERIFY subject").rows().isEmpty()) {
      throw new IllegalStateException("the view is wrong: " + subject);
    }
  }

  void dropView() {
    session.execute("DROP MATERIALIZED VIEW subject");
  }
}
