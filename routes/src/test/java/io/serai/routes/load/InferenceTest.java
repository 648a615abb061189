package io.serai.routes.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InferenceTest extends Loading {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          int4        ; 0~1~-7~+5~ 12 ~NULL                ; 0~1~-7~5~12~
          int8        ; 1~9223372036854775807              ; 1~9223372036854775807
          numeric     ; 1~12345678901234567890123~0.10~.5  ; 1~12345678901234567890123~0.10~0.5
          numeric     ; 1.5E3~2e-2~(1.50)~2.5-~−3          ; 1500~0.02~-1.50~-2.5~-3
          numeric     ; 1.234,5~1.234~2 000,25~1,234       ; 1234.5~1234~2000.25~1.234
          numeric     ; 1,234.5~1.234~1,23,456~1,234       ; 1234.5~1.234~123456~1234
          int4        ; 1,234,567~1,234                    ; 1234567~1234
          text        ; 7~007                              ; 7~007
          text        ; +390612345678~+441234567890        ; +390612345678~+441234567890
          text        ; 12E3~12-03-45~1.2.10~NO~NULL       ; 12E3~12-03-45~1.2.10~NO~NULL
          text        ; 600 700 800~555 123 456            ; 600 700 800~555 123 456
          text        ; 10.100.200.101~10.0.0.1~10.1.1.1   ; 10.100.200.101~10.0.0.1~10.1.1.1
          text        ; 192.168.100.200                    ; 192.168.100.200
          int8        ; 600 700 800~1 200~5                ; 600700800~1200~5
          text        ; Monkey 3 Apr 2024                  ; Monkey 3 Apr 2024
          date        ; Monday, March 25th, 2024           ; 2024-03-25
          date        ; 1st May 2024~Mar 2 2024            ; 2024-05-01~2024-03-02
          timestamptz ; Mon, 25 Mar 2024 10:00:00 GMT      ; 2024-03-25 10:00:00+00
          timestamptz ; 20240325T101500Z                   ; 2024-03-25 10:15:00+00
          text        ; Y~N                                ; Y~N
          bool        ; TRUE~false~yes~0                   ; t~f~t~f
          date        ; 2024-01-31~2024/2/1~20240203       ; 2024-01-31~2024-02-01~2024-02-03
          date        ; 03/04/2024~25/04/2024              ; 2024-04-03~2024-04-25
          date        ; 3/4/2024~4/25/2024~5/5/2024        ; 2024-03-04~2024-04-25~2024-05-05
          date        ; 03.04.2024~3 März 2024             ; 2024-04-03~2024-03-03
          date        ; April 3, 2024~03-MAY-2024          ; 2024-04-03~2024-05-03
          timestamp   ; 2024-01-31~2024-01-31T10:15        ; 2024-01-31 00:00:00~2024-01-31 10:15:00
          timestamp   ; 1/31/2024 12:05:01.5 AM            ; 2024-01-31 00:05:01.5
          timestamptz ; 2024-01-31T10:00:00+0530           ; 2024-01-31 04:30:00+00
          time        ; 9:05~23:59:59                      ; 09:05:00~23:59:59
          numeric     ; #1.234~#1E3~"2                     ; 1.234~1000~2
          text        ; "1~"true                           ; 1~true
          jsonb       ; {}~"a~{}                           ; {}~a~{}
          """)
  void aColumnTakesTheTypeAndSpellingOfItsValues(String type, String cells, String values) {
    file("a", ("v~" + cells).split("~"));
    assertThat(rejected("reason")).isEmpty();
    assertThat(columns()).isEqualTo("v " + type);
    assertThat(rows()).containsExactlyInAnyOrder(values.split("~", -1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          03/04/2024 ; date_format = 'MM/DD/YYYY'       ; 2024-03-04
          03/04/2024 ; date_format = 'dd/MM/yyyy'       ; 2024-04-03
          03/04/24   ; date_format = '%y/%m/%d'         ; 2003-04-24
          03-APR-65  ; date_format = 'DD-MON-YY'        ; 2065-04-03
          1.234      ; decimal_separator = ','          ; 1234
          1,234      ; decimal_separator = ','          ; 1.234
          """)
  void anAmbiguousFileIsRejectedUntilAnOptionSettlesIt(String cell, String option, String value) {
    file("a", "n|v", "1|", "2|" + cell);
    assertThat(reason()).contains("line 3", '"' + cell + '"', option.substring(0, 11));
    assertThat(columns()).isEmpty();
    run("ALTER TABLE $t SET (" + option + ")");
    file("a", "n|v", "1|", "2|" + cell);
    assertThat(rows()).containsExactlyInAnyOrder("1|", "2|" + value);
    assertThat(rejected("reason")).isEmpty();
  }

  @Test
  void aStrayAmbiguousDateRejectsOnlyItsRow() {
    file("a", "day", "2024-05-06", "03/04/2024", "2024-05-07");
    assertThat(rows()).containsExactlyInAnyOrder("2024-05-06", "2024-05-07");
    assertThat(reason()).contains("ambiguous", "date_format");
  }

  @Test
  void optionsGiveFormatsMarkersAndTheZone() {
    declare(
        """
        WITH (date_format = 'YYYYMMDD', timestamp_format = 'yyMMddHHmm', "null" = 'n/a, -',
              time_zone = 'Europe/Rome', trim = false)""");
    file(
        "a",
        "d|at|z|n|s",
        "20240131|2401311015|2024-07-01 12:00|n/a| x",
        "-||2024-07-01 12:00Z|4|-");
    assertThat(rows())
        .containsExactlyInAnyOrder(
            "2024-01-31|2024-01-31 10:15:00|2024-07-01 10:00:00+00|| x",
            "||2024-07-01 12:00:00+00|4|");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "int",
        "bigint",
        "numeric",
        "numeric(6,2)",
        "date",
        "timestamp",
        "boolean",
        "varchar(8)",
        ""
      })
  void theShortcutGivesWhatTheFullReadingDoes(String type) {
    List<String> usual =
        List.of(
            "12",
            "-1234.56",
            "3000000000",
            "20240229",
            "2024-02-29",
            "2023-12-31 23:59:59",
            "true",
            "FALSE",
            "No",
            "word");
    Random random = new Random(type.length());
    StringBuilder lines = new StringBuilder();
    for (int n = 0; n < 1500; n++) {
      StringBuilder cell = new StringBuilder(usual.get(random.nextInt(usual.size())));
      for (int slips = random.nextInt(3); slips > 0; slips--) {
        cell.setCharAt(random.nextInt(cell.length()), "00123469.-: Té".charAt(random.nextInt(14)));
      }
      lines.append(n).append('|').append(cell).append('\n');
    }
    List<List<String>> results = new ArrayList<>();
    // A marker for NULL, even one that never occurs, turns the shortcut off.
    for (String marker : List.of("", "~")) {
      declare(
          "%s WITH (decimal_separator = '.', date_order = 'dmy', \"null\" = '%s')"
              .formatted(type.isEmpty() ? "" : "(n int, v " + type + ")", marker));
      file("a", "n|v", lines.toString());
      results.add(
          Stream.concat(rows().stream(), rejected("line, reason").stream()).sorted().toList());
    }
    assertThat(results.get(0)).hasSize(1500).isEqualTo(results.get(1));
  }

  @Test
  void otherColumnsAndEarlierFilesSettleASpelling() {
    file("a", "price|qty|day", "1,5|1.200|25/04/2024");
    file("b", "price|qty|day", "1,250|2.000|03/04/2024");
    assertThat(rows()).containsExactlyInAnyOrder("1.5|1200|2024-04-25", "1.250|2000|2024-04-03");
  }

  @Test
  void oneSlipDoesNotTurnTheOtherDates() {
    file("a", "day", "25/04/2024");
    file("b", "day", "03/04/2024", "05/04/2024", "04/13/2024");
    assertThat(rows()).containsExactly("2024-04-25");
    assertThat(reason()).contains("ambiguous");
  }

  @Test
  void storedRowsFollowAsTheirColumnsWiden() {
    file("a", "n|code|day|later|ok", "1|12|2024-01-31|NULL|true", "1|12|2024-01-31||true");
    run("CREATE MATERIALIZED VIEW total AS SELECT sum(n) FROM $t");
    file("b", "n|code|day|later|ok", "3000000000|007|2024-02-01 10:00|5|perhaps", "0.5|8|||never");
    assertThat(columns()).isEqualTo("n numeric, code text, day timestamp, later int4, ok text");
    assertThat(rows())
        .containsExactlyInAnyOrder(
            "1|12|2024-01-31 00:00:00||true",
            "1|12|2024-01-31 00:00:00||true",
            "3000000000|007|2024-02-01 10:00:00|5|perhaps",
            "0.5|8|||never");
    assertThat(query("SELECT * FROM total")).containsExactly("3000000002.5");
  }

  @Test
  void aFewMisfitsRejectTheirRowsAndAMalformedRowLeavesNoTrace() {
    file("a", "n|m", "1|1", "n/a|1", "3|1", "007");
    assertThat(columns()).isEqualTo("n int4, m int4");
    assertThat(rejected("line, column_name, sqlstate, raw"))
        .containsExactlyInAnyOrder("3|n|22P02|n/a|1", "5||22P04|007");
  }

  @Test
  void theOrderOfRowsChangesNothingAndTypesThatHoldCostOnePass() {
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < 9000; i++) {
      lines.add(i + "|" + (i < 1500 ? "x" : i) + "|01/02/2024|");
    }
    lines.add("007|1|13/02/2024|1.5");
    Set<List<String>> results = new HashSet<>();
    for (int seed = 0; seed < 3; seed++) {
      declare("");
      file("a", "code|mixed|day|late", String.join("\n", lines));
      assertThat(columns()).isEqualTo("code text, mixed text, day date, late numeric");
      results.add(rows().stream().sorted().toList());
      Collections.shuffle(lines, new Random(seed));
    }
    assertThat(results).hasSize(1);
    int sampleAndPass = 2;
    assertThat(file("b", "code|mixed|day|late", String.join("\n", lines))).isEqualTo(sampleAndPass);
  }
}
