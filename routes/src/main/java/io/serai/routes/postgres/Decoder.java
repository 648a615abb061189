package io.serai.routes.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.serai.core.column.Batch;
import io.serai.core.error.SeraiException;
import io.serai.core.table.Edit;
import io.serai.routes.feed.Json;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Turns the messages inside pgoutput's transactions into edits. A mirror that a message cannot be
 * applied to exactly is marked stale, and takes no further edit.
 *
 * <p>If the source is not copied, rows go as in a bag. A change whose old row is not known, or that
 * nobody watches, is withheld.
 */
final class Decoder {
  private static final Logger LOG = LoggerFactory.getLogger(Decoder.class);

  private final Mirrors mirrors;
  private final Intake intake;
  private final Definitions definitions;
  private final Consumer<Signal.Marker> markers;
  private final boolean isCopied;
  private final Watch watch;
  private final LongSet withheld = new LongOpenHashSet();
  private final String prefix;
  private final byte[] token;
  private final Long2ObjectMap<Binding.Relation> relations = new Long2ObjectOpenHashMap<>();
  private final Long2ObjectMap<Binding[]> bindings = new Long2ObjectOpenHashMap<>();
  private final List<Mirror> buffering = new ArrayList<>();
  private final Tuple oldRow = new Tuple();
  private final Tuple newRow = new Tuple();
  private long bufferedBytes;
  private boolean concernsSource;
  private boolean altersTables;

  Decoder(Attempt attempt, Consumer<Signal.Marker> markers) {
    Options options = attempt.options();
    this.mirrors = attempt.mirrors();
    this.intake = attempt.intake();
    this.definitions = attempt.definitions();
    this.markers = markers;
    this.isCopied = options.isCopied();
    this.watch = attempt.watch();
    this.prefix = options.installed();
    this.token = (options.token() + " ").getBytes(UTF_8);
  }

  /** Starts a transaction. Rows of a source that is not copied share no batch with another's. */
  void begin(long xid) {
    if (!isCopied) {
      drain();
      withheld.clear();
      intake.belongsTo(xid);
    }
  }

  /** Decodes the message whose type byte is at {@code start}. */
  void decode(byte[] message, int start) {
    byte type = message[start];
    switch (type) {
      case 'I', 'U', 'D' -> change(type, message, start + 1);
      case 'R' -> {
        Binding.Relation relation = Binding.Relation.read(message, start + 1);
        relations.put(relation.oid(), relation);
        bindings.remove(relation.oid());
      }
      case 'T' -> truncate(message, start + 1);
      case 'M' -> logicalMessage(message, start + 1);
      default -> {
        // Origins and the names of types say nothing about rows.
      }
    }
  }

  /**
   * Ends a transaction: passes on the rows held back, and tells whether it concerned this source.
   */
  boolean finish() {
    drain();
    endTransaction(false);
    boolean concerned = concernsSource;
    concernsSource = false;
    return concerned;
  }

  /**
   * Ends a transaction that commits together with the next.
   *
   * @param partsRows false if their rows may share batches
   */
  void endTransaction(boolean partsRows) {
    if (partsRows) {
      drain();
    }
    definitions.endTransaction();
    if (altersTables || partsRows) {
      intake.endOfTransaction();
      altersTables = false;
    }
  }

  private void change(byte type, byte[] message, int start) {
    Binding[] targets = bindingsOf(Wire.oid(message, start));
    if (!isCopied && !isWanted(targets)) {
      return;
    }
    int at = start + Integer.BYTES;
    boolean hasOld = message[at] != 'N';
    if (hasOld) {
      at = oldRow.readMessage(message, at + 1);
    }
    if (type != 'D') {
      newRow.readMessage(message, at + 1);
      if (hasOld) {
        newRow.completeFrom(oldRow);
      }
    }
    boolean full = false;
    for (Binding binding : targets) {
      Mirror mirror = binding.mirror();
      if (!isCopied && type != 'I' && !(hasOld && binding.isWhole(oldRow)) && withhold(mirror)) {
        watch.review();
      }
      if (takesRows(mirror)) {
        if (mirror.rows().isEmpty()) {
          buffering.add(mirror);
        }
        if (!apply(binding, type, hasOld)) {
          mirrors.markStale(mirror.oid());
        }
        concernsSource = true;
        bufferedBytes += message.length;
        full |= mirror.rows().isFull();
      }
    }
    if (full || bufferedBytes >= Batch.TARGET_BYTES) {
      drain();
      intake.send();
    }
  }

  /** Withholds the change from the mirrors that are not watched, and tells whether any is left. */
  private boolean isWanted(Binding[] targets) {
    boolean wanted = false;
    for (Binding binding : targets) {
      Mirror mirror = binding.mirror();
      if (!watch.covers(mirror.id())) {
        withhold(mirror);
      }
      wanted |= takesRows(mirror);
    }
    return wanted;
  }

  private boolean takesRows(Mirror mirror) {
    return !mirror.isStale() && !withheld.contains(mirror.id());
  }

  /** Tells whether that is news in this transaction. */
  private boolean withhold(Mirror mirror) {
    if (!takesRows(mirror)) {
      return false;
    }
    drain();
    withheld.add(mirror.id());
    intake.withhold(mirror.id());
    concernsSource = true;
    return true;
  }

  private boolean apply(Binding binding, byte type, boolean hasOld) {
    try {
      return switch (type) {
        case 'I' -> binding.insert(newRow);
        case 'U' -> binding.update(hasOld ? oldRow : null, newRow);
        default -> binding.delete(oldRow);
      };
    } catch (SeraiException notOfTheColumnsType) {
      LOG.warn(
          "A value in table {} is not of its column's type ({})",
          binding.mirror().table().name(),
          notOfTheColumnsType.state());
      return false;
    }
  }

  private Binding[] bindingsOf(long oid) {
    Binding[] targets = bindings.get(oid);
    if (targets == null) {
      targets =
          mirrors.all().stream()
              .filter(mirror -> mirror.members().contains(oid))
              .map(mirror -> new Binding(relations.get(oid), mirror, !isCopied))
              .toArray(Binding[]::new);
      bindings.put(oid, targets);
    }
    return targets;
  }

  /** A mirror does not know which member a row came from, so emptying some takes a read. */
  private void truncate(byte[] message, int start) {
    Set<Long> emptied = new HashSet<>();
    for (int i = 0; i < Wire.int32(message, start); i++) {
      emptied.add(Wire.oid(message, start + Integer.BYTES + 1 + i * Integer.BYTES));
    }
    drain();
    for (Mirror mirror : mirrors.all()) {
      if (!mirror.isStale() && mirror.dependsOnAny(emptied) && mirror.isReadable()) {
        concernsSource = true;
        if (emptied.containsAll(mirror.members())) {
          intake.add(new Edit.Truncate(mirror.id()));
        } else if (isCopied) {
          mirrors.markStale(mirror.oid());
        } else {
          withhold(mirror);
        }
      }
    }
  }

  /** Any role can emit a message under any prefix, so only the token vouches for one. */
  private void logicalMessage(byte[] message, int start) {
    int prefixAt = start + 1 + Long.BYTES;
    int tokenAt = Wire.afterString(message, prefixAt) + Integer.BYTES;
    int contentAt = tokenAt + token.length;
    if (!Wire.string(message, prefixAt).equals(prefix)
        || contentAt > message.length
        || !MessageDigest.isEqual(token, Arrays.copyOfRange(message, tokenAt, contentAt))) {
      return;
    }
    concernsSource = true;
    Signal signal =
        Json.read(new String(message, contentAt, message.length - contentAt, UTF_8), Signal.class);
    if (signal instanceof Signal.Marker marker) {
      markers.accept(marker);
      return;
    }
    drain();
    if (signal instanceof Signal.Stale stale) {
      definitions.follow(stale);
    } else if (signal instanceof Signal.Rewritten rewrite) {
      definitions.follow(rewrite);
    } else if (signal instanceof Signal.Altered ddl) {
      altersTables = true;
      definitions.follow(ddl);
      if (mirrors.dependingOn(ddl.relations()).stream().anyMatch(it -> watch.covers(it.id()))) {
        watch.review();
      }
      bindings.clear();
    }
  }

  private void drain() {
    for (Mirror mirror : buffering) {
      Edit.Rows rows = mirror.rows().take();
      if (!mirror.isStale()) {
        intake.add(rows);
      }
    }
    buffering.clear();
    bufferedBytes = 0;
  }
}
