package io.serai.modeling.vault.load;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.table.Layout;
import io.serai.core.type.Type;
import io.serai.modeling.vault.hash.Hasher;
import io.serai.storage.Contents;
import io.serai.storage.TableVersion;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Finds the hubs and links whose first load needs no lookups: see {@link Register.Owner}. */
final class Owners {
  private Owners() {}

  static void assign(List<Feed> feeds, Contents sources) {
    Multiset<Register> feeders = HashMultiset.create();
    for (Feed feed : feeds) {
      feeders.add(feed.target);
      feed.ties.forEach(tie -> feeders.add(tie.link()));
    }
    for (Feed feed : feeds) {
      if (!feed.mapping.unique()
          || !feed.subKey.isEmpty()
          || feed.ends.stream().anyMatch(Owners::mayCollide)) {
        continue;
      }
      long source = feed.source.id();
      Register.Owner sole =
          new Register.Owner(source, key -> Columns.where(key[0].size(), row -> true));
      if (feed.feedsLink() && feeders.count(feed.target) == 1) {
        feed.target.setOwner(sole);
      } else if (!feed.feedsLink()) {
        offerKeys(feed, requireNonNull(sources.table(source)));
      }
      feed.ties.stream()
          .filter(tie -> feeders.count(tie.link()) == 1 && !mayCollide(tie.other()))
          .forEach(tie -> tie.link().setOwner(sole));
    }
  }

  private static boolean mayCollide(Feed.End end) {
    return Hasher.mayCollide(end.hub().types());
  }

  /** Makes a table its hub's owner, if it can be asked for a business key by its own key. */
  private static void offerKeys(Feed feed, TableVersion table) {
    Layout layout = table.layout();
    List<Integer> ids = feed.mapping.keys().get(0);
    int[] places = layout.positions(ids);
    List<Type> types = Arrays.stream(places).mapToObj(layout.types()::get).toList();
    if (Set.copyOf(ids).equals(Set.copyOf(layout.key())) && types.equals(feed.target.types())) {
      feed.target.setOwner(new Register.Owner(feed.source.id(), it -> lacking(table, places, it)));
    }
  }

  private static int[] lacking(TableVersion table, int[] places, Column[] key) {
    int[] asked =
        Columns.where(key[0].size(), row -> row == 0 || !Columns.same(key, row, key, row - 1));
    Column[] rows = Batch.of(table.layout().types()).columns();
    for (int i = 0; i < places.length; i++) {
      rows[places[i]] = Columns.pick(key[i], asked);
    }
    long[] counts = table.count(Columns.batch(rows, asked.length));
    return Arrays.stream(Columns.where(asked.length, i -> counts[i] == 0))
        .map(i -> asked[i])
        .toArray();
  }
}
