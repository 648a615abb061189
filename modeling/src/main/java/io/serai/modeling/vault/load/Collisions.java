package io.serai.modeling.vault.load;

import io.serai.catalog.VaultTable;
import io.serai.catalog.vault.Vault;
import io.serai.core.column.Column;
import io.serai.core.column.Words;
import io.serai.core.type.Type;
import io.serai.core.value.JavaValues;
import io.serai.core.value.Value;
import io.serai.sql.syntax.Quoting;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Records the keys that have been given a salted hash, in a vault's {@code hash_collision}. */
record Collisions(Vault vault, VaultTable table) {
  private static final Logger LOG = LoggerFactory.getLogger(Collisions.class);

  enum Cause {
    HASH_COLLISION("different keys hash alike"),
    DUPLICATE_KEY("several rows have one key"),

    /** Of a link. Its end has been reported already. */
    SALTED_END("");

    private final String meaning;

    Cause(String meaning) {
      this.meaning = meaning;
    }
  }

  /** Hash keys that were made from plain ones and salts, with the business keys that have them. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Salted(Column hashes, Column plain, Column salts, Column[] key) {
    Salted pick(int[] rows) {
      return new Salted(
          Columns.pick(hashes, rows),
          Columns.pick(plain, rows),
          Columns.pick(salts, rows),
          Columns.pick(key, rows));
    }
  }

  /** Each key as a row is written in SQL, such as {@code ('A ', NULL)}. */
  static Column spell(Column[] key) {
    Column spelled = new Column(Type.TEXT);
    for (int row = 0; row < key[0].size(); row++) {
      List<String> values = new ArrayList<>();
      for (Column column : key) {
        Value value = Value.of(column, row);
        boolean isBare = value.isNull() || value.type().kind().isInteger();
        values.add(isBare ? value.toString() : Quoting.string(value.toString()));
      }
      spelled.append(Words.of("(" + String.join(", ", values) + ")", spelled.heap()));
    }
    return spelled;
  }

  /** Takes the spelled keys that hold the plain hashes, where they are known. */
  void record(Writer writer, VaultTable register, Cause cause, Salted salted, Column others) {
    int count = salted.hashes().size();
    Column[] rows = {
      salted.hashes(),
      Columns.constant(JavaValues.fromJava(register.name()), count),
      salted.plain(),
      salted.salts(),
      spell(salted.key()),
      others,
      Columns.constant(JavaValues.fromJava(cause.name()), count)
    };
    writer.append(table, rows);
    if (cause == Cause.SALTED_END) {
      return;
    }
    String detail = cause.meaning + ": see " + table.qualifiedName();
    long timestamp = writer.destination().timestamp();
    Incident incident =
        new Incident(vault.name(), register.qualifiedName(), cause.name(), timestamp, detail);
    writer.destination().report(incident);
    if (cause == Cause.HASH_COLLISION) {
      LOG.warn("In {}, {}", register.qualifiedName(), detail);
    }
  }
}
