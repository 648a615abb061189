package io.serai.acceptance.vault.evolve;

import io.serai.acceptance.vault.evolve.Estate.Origin;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** The tables that the tests of a vault's changes start from. */
abstract class ShopTest {
  private static final String TABLES =
      """
      CREATE TABLE store (id int PRIMARY KEY, city text);
      CREATE TABLE product (id int PRIMARY KEY, name varchar(30), price numeric(6,2), stock int);
      CREATE TABLE sale (id int PRIMARY KEY, product int REFERENCES product, store int, qty bigint);
      INSERT INTO store VALUES (1, 'Aleppo'), (2, 'Bursa');
      INSERT INTO product VALUES (1, 'tea', 1.50, 10), (2, 'a very long name', 2.00, NULL);
      INSERT INTO sale VALUES (1, 1, 1, 5000000000), (2, 2, 2, 7), (3, 1, NULL, 1)""";

  @TempDir Path folder;
  Estate estate;

  /** For a test in which a source differs little from local tables, and is slower to set up. */
  static List<Origin> quickOrigins() {
    return Boolean.getBoolean("serai.long") ? List.of(Origin.values()) : List.of(Origin.LOCAL);
  }

  void open(Origin origin) throws SQLException {
    open(origin, "", "");
  }

  void open(Origin origin, String moreTables, String options) throws SQLException {
    String tables = moreTables.isEmpty() ? TABLES : TABLES + "; " + moreTables;
    estate = new Estate(origin, folder, tables, options);
  }

  @AfterEach
  void close() throws SQLException {
    if (estate != null) {
      estate.close();
    }
  }
}
