package io.serai.modeling.vault;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each rule of the proposal, where it applies and where it nearly does. */
class ProposalTest extends VaultBench {
  private static final String PARENTS =
      "CREATE TABLE a (id int PRIMARY KEY); CREATE TABLE b (id int PRIMARY KEY);";

  @Test
  void makesAHubASatelliteAndALinkOfPlainKeys() {
    run(
        """
        CREATE TABLE branch (id int PRIMARY KEY, city text);
        CREATE TABLE teller (id int PRIMARY KEY, name text, branch_id int REFERENCES branch);
        CREATE VAULT dv FROM s""");
    assertThat(columns("dv.hub_branch"))
        .containsExactly("branch_hk", "id", "load_ts", "record_source");
    assertThat(columns("dv.sat_teller"))
        .containsExactly("teller_hk", "load_ts", "hashdiff", "name", "branch_id", "record_source");
    assertThat(columns("dv.link_teller_branch"))
        .containsExactly("teller_branch_hk", "teller_hk", "branch_hk", "load_ts", "record_source");
    assertThat(columns("dv.tsat_teller_branch"))
        .containsExactly("teller_branch_hk", "load_ts", "is_deleted", "record_source");
    assertThat(columns("dv.current_teller")).containsExactly("id", "name", "branch_id");
    assertThat(columns("dv.pit_teller"))
        .containsExactly("teller_hk", "valid_from", "valid_to", "sat_teller_load_ts");
    assertThat(columns("dv.dim_branch"))
        .containsExactly("branch_hk", "id", "city", "valid_from", "valid_to", "is_current");
    assertThat(columns("dv.current_teller_branch"))
        .containsExactly("teller_hk", "branch_hk", "teller_id", "branch_id");
  }

  @Test
  void givesAKeyThatHoldsAForeignKeyItsOwnHub() {
    run(
        PARENTS
            + """
        CREATE TABLE line (a int REFERENCES a, n int, qty int, PRIMARY KEY (a, n));
        CREATE TABLE detail (id int PRIMARY KEY REFERENCES a REFERENCES b, note text)""");
    assertThat(proposal("s"))
        .containsExactlyInAnyOrder(
            "hub_a(id)",
            "hub_b(id)",
            "hub_line(a, n)",
            "sat_line(qty)",
            "link_line_a(line_hk, a_hk)",
            "hub_detail(id)",
            "sat_detail(note)",
            "link_detail_a(detail_hk, a_hk)",
            "link_detail_b(detail_hk, b_hk)");
    assertThat(rows("EXPLAIN CREATE VAULT dv FROM s"))
        .contains(
            "hub|hub_line|s.line|a, n|its composite primary key, which depends on a",
            "hub|hub_detail|s.detail|id|its primary key, one-to-one with a");
  }

  @Test
  void namesTheRolesOfSelfReferencesAndOfSeveralKeysToOneTable() {
    run(
        PARENTS
            + """
        CREATE TABLE trip (id int PRIMARY KEY, origin_id int REFERENCES a, goal_id int REFERENCES a,
          follows int REFERENCES trip, FOREIGN KEY (goal_id) REFERENCES a)""");
    assertThat(proposal("s"))
        .filteredOn(it -> it.startsWith("link"))
        .containsExactlyInAnyOrder(
            "link_trip_a_origin(trip_hk, a_hk)",
            "link_trip_a_goal(trip_hk, a_hk)",
            "link_trip_trip(trip_hk, follows_hk)");
  }

  @Test
  void makesALinkOfAManyToManyTable() {
    run(
        PARENTS
            + """
        CREATE TABLE ab (b int REFERENCES b, a int REFERENCES a, PRIMARY KEY (a, b));
        CREATE TABLE deal (buyer int REFERENCES a, seller int REFERENCES a, b int REFERENCES b, price int,
          PRIMARY KEY (buyer, seller, b))""");
    assertThat(proposal("s"))
        .containsExactly(
            "hub_a(id)",
            "hub_b(id)",
            "link_ab(a_hk, b_hk)",
            "link_deal(buyer_hk, seller_hk, b_hk)",
            "lsat_deal(price)");
  }

  @Test
  void makesAHubOfATableThatIsMoreThanManyToMany() {
    run(
        PARENTS
            + """
        CREATE TABLE dated (a int REFERENCES a, b int REFERENCES b, day date, PRIMARY KEY (a, b, day));
        CREATE TABLE used (a int REFERENCES a, b int REFERENCES b, PRIMARY KEY (a, b));
        CREATE TABLE part (id int PRIMARY KEY, y int, x int, FOREIGN KEY (y, x) REFERENCES used (b, a))""");
    assertThat(proposal("s"))
        .contains("hub_dated(a, b, day)", "hub_used(a, b)", "link_part_used(part_hk, used_hk)");
  }

  @Test
  void takesTheUniqueColumnsThatAllForeignKeysUse() {
    run(
        """
        CREATE TABLE land (id int PRIMARY KEY, code text UNIQUE);
        CREATE TABLE city (id int PRIMARY KEY, land text REFERENCES land (code))""");
    assertThat(proposal("s"))
        .contains("hub_land(code)", "sat_land(id)", "link_city_land(city_hk, land_hk)");
    run("CREATE TABLE port (id int PRIMARY KEY, land int REFERENCES land)");
    assertThat(proposal("s"))
        .contains(
            "hub_land(id)",
            "hub_land_code(code)",
            "link_land_land_code(land_hk, land_code_hk)",
            "link_city_land_code(city_hk, land_code_hk)",
            "link_port_land(port_hk, land_hk)");
  }

  @Test
  void prefersAUniqueConstraintWithoutNullsToTheData() {
    run("CREATE TABLE u (id int, mail text UNIQUE, x int NOT NULL, y int NOT NULL, UNIQUE (x, y))");
    assertThat(proposal("s")).containsExactly("hub_u(x, y)", "sat_u(id, mail)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          name text, id int                     ; 'n' || i, i                ; 9     ; id
          shop_id int, sale_no int              ; i, i                       ; 9     ; sale_no
          total int, order_id int, line_no int  ; i, i / 3, i % 3            ; 9     ; order_id, line_no
          id int, name text                     ; i % 3, 'n' || i            ; 9     ; name
          id int, name text                     ; nullif(i, 3), 'n' || i     ; 9     ; name
          id int, code text                     ; least(i, 10499), 'c' || i  ; 10500 ; code
          price numeric, kind text              ; i, 'same'                  ; 9     ; price, kind
          id int, note json                     ; 1, '{}'                    ; 2     ; id, note
          name text, sale_id int                ; 'n', i                     ; 0     ; sale_id
          name text, shop_id int                ; 'n', i                     ; 0     ; name, shop_id
          """)
  void guessesAKey(String columns, String values, int count, String key) {
    run(
        "CREATE TABLE sales (%s); INSERT INTO sales SELECT %s FROM generate_series(1, %d) i"
            .formatted(columns, values, count));
    assertThat(proposal("s")).contains("hub_sales(" + key + ")");
  }

  @Test
  void keepsNamesApart() {
    String long62 = "ü".repeat(31);
    run(
        """
        CREATE TABLE x (x_hk int PRIMARY KEY, load_ts date, source_load_ts date, hashdiff text, valid_to date);
        CREATE TABLE t.x (id int PRIMARY KEY);
        CREATE TABLE y (id int PRIMARY KEY, load_ts int REFERENCES x);
        CREATE TABLE y_s_x ("Order" int PRIMARY KEY, "a ""b" text, load_ts int, valid_to int);
        CREATE TABLE %1$sa (id int PRIMARY KEY); CREATE TABLE %1$sb (id int PRIMARY KEY REFERENCES %1$sa);
        CREATE VAULT dv FROM s, t"""
            .formatted(long62));
    assertThat(columns("dv.sat_s_x"))
        .containsExactly(
            "s_x_hk",
            "load_ts",
            "hashdiff",
            "source_load_ts_1",
            "source_load_ts",
            "source_hashdiff",
            "valid_to",
            "record_source");
    assertThat(columns("dv.current_s_x")).isEqualTo(columns("s.x"));
    assertThat(columns("dv.dim_s_x")).contains("source_valid_to", "valid_to");
    assertThat(columns("dv.current_y_s_x")).isEqualTo(columns("s.y_s_x"));
    List<String> names = rows("SHOW VAULT dv").stream().map(it -> it.split("\\|")[1]).toList();
    assertThat(names).contains("hub_t_x", "link_y_s_x", "tsat_y_s_x_1").doesNotHaveDuplicates();
    names.forEach(name -> assertThat(columns("dv.\"" + name + '"')).doesNotHaveDuplicates());
  }

  @Test
  void leavesOutTablesAndColumns() {
    run(PARENTS + "CREATE TABLE c (id int PRIMARY KEY, a int REFERENCES a, secret text, pin int)");
    assertThat(proposal("s WITH (tables = 'b, s.c', exclude_columns = 'secret, c.pin')"))
        .containsExactly("hub_b(id)", "hub_c(id)", "sat_c(a)");
    assertThat(rows("EXPLAIN CREATE VAULT dv FROM s WITH (exclude_tables = 'a')"))
        .contains(
            "left out|c_a_fkey|s.c|null|a foreign key gets no link, as s.a is not in the vault");
  }

  @Test
  void overridesKeysSatellitesAndNames() {
    run(
        PARENTS
            + "CREATE TABLE c (id int PRIMARY KEY, mail text, phone text, fax text, a int REFERENCES a)");
    assertThat(
            proposal(
                """
            s WITH (business_keys = 'c(mail)', satellites = 'c(phone, fax) AS contact',
              column_names = 'c(mail) AS email', link_names = 'c(a) AS owner', hubs = 'b AS bee')"""))
        .containsExactlyInAnyOrder(
            "hub_a(id)",
            "hub_bee(id)",
            "hub_c(email)",
            "sat_c(id, a)",
            "sat_c_contact(phone, fax)",
            "link_owner(c_hk, a_hk)");
  }

  @Test
  void mergesHubsAndTheLinksBetweenThem() {
    run(
        """
        CREATE TABLE customer (id int PRIMARY KEY, name text);
        CREATE TABLE sale (id int PRIMARY KEY, customer int REFERENCES customer);
        CREATE TABLE t.client (code text PRIMARY KEY, title text);
        CREATE TABLE t.sale (id bigint PRIMARY KEY, client text REFERENCES t.client)""");
    assertThat(proposal("s, t WITH (hubs = 'client AS customer, sale AS sale')"))
        .containsExactlyInAnyOrder(
            "hub_customer(id)",
            "sat_customer_s(name)",
            "sat_customer_t(title)",
            "hub_sale(id)",
            "sat_sale_s(customer)",
            "sat_sale_t(client)",
            "link_sale_customer(sale_hk, customer_hk)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          colour = 'red'                                ; 22023 ; business_keys
          hash_algorithm = 'crc'                        ; 22023 ; md5, sha256
          hash_convention = 'mine'                      ; 22023 ; automatedv, datavault4dbt
          tables = ''                                   ; 22023 ; syntax error
          tables = 'nil'                                ; 42P01 ; no table "nil"
          tables = 'x.s.c'                              ; 22023 ; too many parts
          tables = 'a', business_keys = 'c(x)'          ; 22023 ; leaves it out
          business_keys = 'c'                           ; 22023 ; table(column
          business_keys = 'c(nil)'                      ; 42703 ; "nil"
          business_keys = 'c(x, x)'                     ; 42701 ; more than once
          business_keys = 'c(x), s.c(y)'                ; 22023 ; more than once
          exclude_columns = 'c.id'                      ; 22023 ; business key
          exclude_columns = 'nil'                       ; 42703 ; no table has
          satellites = 'c(id) AS k'                     ; 22023 ; business key
          satellites = 'c(x) AS p, c(x) AS q'           ; 22023 ; another satellite
          hubs = 'c AS a', business_keys = 'c(x, y)'    ; 22023 ; cannot merge
          link_names = 'c(x) AS l'                      ; 42704 ; no such link
          """)
  void refusesABadOption(String options, String state, String words) {
    run(PARENTS + "CREATE TABLE c (id int PRIMARY KEY, x int, y int)");
    assertRefused("CREATE VAULT dv FROM s WITH (" + options + ")", state, words);
    assertThat(rows("SHOW VAULTS")).isEmpty();
  }

  @Test
  void makesALinkOfAManyToManyTableWithoutAPrimaryKey() {
    run(
        PARENTS
            + """
        INSERT INTO a VALUES (1), (2); INSERT INTO b VALUES (1), (2);
        CREATE TABLE bare (a int REFERENCES a, b int REFERENCES b); INSERT INTO bare VALUES (1, 1), (2, 1);
        CREATE TABLE sure (a int REFERENCES a, b int REFERENCES b, n int, UNIQUE (a, b));
        CREATE TABLE seen (a int REFERENCES a, b int REFERENCES b, n int);
        INSERT INTO seen VALUES (1, 1, 0), (1, 2, 0), (2, 1, 0);
        CREATE TABLE single (a int UNIQUE REFERENCES a, b int REFERENCES b)""");
    assertThat(proposal("s"))
        .contains("link_bare(a_hk, b_hk)", "lsat_sure(n)", "lsat_seen(n)", "hub_single(a)");
    run("CREATE VAULT dv FROM s");
    run(
        "ALTER TABLE bare ADD note text; INSERT INTO bare VALUES (1, 1, 'twice'), (NULL, 2, 'half')");
    assertThat(rows("TABLE dv.current_bare"))
        .containsExactlyInAnyOrderElementsOf(rows("TABLE bare"));
    assertThat(rows("SHOW VAULT dv VERSIONS")).noneMatch(it -> it.contains("cardinality"));
  }

  @Test
  void refusesTwoNamesForOneThing() {
    run("CREATE TABLE a (id int PRIMARY KEY, boss int REFERENCES a)");
    for (String option : List.of("column_names", "link_names")) {
      assertRefused(
          "CREATE VAULT dv FROM s WITH (" + option + " = 'a(boss) AS x, s.a(boss) AS y')",
          "22023",
          "more than once");
    }
  }
}
