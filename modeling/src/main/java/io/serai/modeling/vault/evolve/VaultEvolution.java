package io.serai.modeling.vault.evolve;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.TableChange;
import io.serai.catalog.vault.Mapping;
import io.serai.catalog.vault.Vault;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.modeling.vault.propose.Overrides;
import io.serai.modeling.vault.propose.Proposal;
import io.serai.modeling.vault.propose.Proposer;
import io.serai.modeling.vault.propose.Wish;
import io.serai.modeling.vault.propose.Wish.Topic;
import io.serai.warehouse.changes.Consequence;
import io.serai.warehouse.evolution.Adaptation;
import io.serai.warehouse.evolution.TableFollower;
import io.serai.warehouse.evolution.TableFollower.Occasion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes vaults follow the schema changes of their sources. The whole model is proposed again, and
 * takes over the stored tables that still fit it.
 */
public final class VaultEvolution implements TableFollower {
  private static final Logger LOG = LoggerFactory.getLogger(VaultEvolution.class);
  private static final String CANNOT_FOLLOW = "the vault cannot follow a schema change";

  @Override
  public Adaptation follow(Occasion occasion) {
    Adaptation all = Adaptation.of(occasion.catalog());
    for (Vault vault : occasion.catalog().vaults().all()) {
      List<TableChange> changes =
          occasion.changes().stream().filter(it -> concerns(it, vault)).toList();
      if (!changes.isEmpty()) {
        Occasion own =
            new Occasion(
                occasion.before(), all.catalog(), changes, occasion.newIds(), occasion.at());
        all = all.then(follow(own, vault));
      }
    }
    return all;
  }

  /** A source cannot take its change back, so a vault that cannot follow stops and says why. */
  private static Adaptation follow(Occasion occasion, Vault vault) {
    Catalog catalog = occasion.catalog();
    Overrides overrides = new Wishes(occasion.before(), catalog, vault).follow();
    try {
      Problem failure = vault.failure();
      boolean resumes = failure != null && failure.message().startsWith(CANNOT_FOLLOW);
      Proposal proposal = propose(occasion, resumes ? vault.withFailure(null) : vault, overrides);
      Model stored = Model.of(vault, catalog.requireSchema(vault.name()).relations());
      return new Remodel(occasion, stored, Model.of(proposal.vault(), proposal.tables())).run();
    } catch (RuntimeException cause) {
      if (!(cause instanceof SeraiException)) {
        LOG.error("The model of {} could not be changed", vault, cause);
      }
      Problem why =
          SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE
              .error(CANNOT_FOLLOW + ": " + SeraiException.from(cause).problem().message())
              .hint("It keeps its history, and resumes with a later change that it can follow.")
              .problem();
      return new Adaptation(
          catalog.withVault(vault.withOptions(overrides.options()).withFailure(why)),
          List.of(),
          List.of(),
          List.of(new Consequence(vault.name(), "stopped", why.message(), List.of())));
    }
  }

  /** A new key may not suit a table's merge or its split, which are then given up. */
  private static Proposal propose(Occasion occasion, Vault vault, Overrides overrides) {
    try {
      return proposeWith(occasion, vault, overrides);
    } catch (SeraiException unmet) {
      List<Relation> changed =
          occasion.changes().stream()
              .flatMap(it -> Stream.ofNullable(occasion.catalog().relation(it.table())))
              .toList();
      List<Wish> wishes = new ArrayList<>(overrides.wishes());
      wishes.removeIf(
          wish ->
              (wish.topic() == Topic.HUBS || wish.topic() == Topic.SATELLITES)
                  && changed.stream().anyMatch(wish::concerns));
      return proposeWith(occasion, vault, new Overrides(overrides.hashing(), wishes));
    }
  }

  private static Proposal proposeWith(Occasion occasion, Vault vault, Overrides overrides) {
    Map<Long, List<Attribute>> keys = new HashMap<>();
    for (Mapping mapping : vault.mappings()) {
      Relation table = occasion.catalog().relation(mapping.source());
      if (table != null && mapping.state() != Mapping.State.RETIRED) {
        keys.put(table.id(), keptKey(mapping, occasion.before().relation(table.id()), table));
      }
    }
    return Proposer.again(occasion.catalog(), vault, overrides, keys);
  }

  /** A business key stays until it loses a column, or the table gets another primary key. */
  private static List<Attribute> keptKey(Mapping mapping, @Nullable Relation was, Relation is) {
    List<Integer> numbers = Model.numbers(mapping.identity());
    List<Attribute> key =
        numbers.stream().map(is::numbered).filter(it -> it != null && it.isStored()).toList();
    Set<Integer> primary = Set.copyOf(Model.numbers(is.key()));
    boolean hasOtherKey =
        !primary.isEmpty()
            && !primary.equals(Set.copyOf(numbers))
            && (was == null || !primary.equals(Set.copyOf(Model.numbers(was.key()))));
    boolean stays = key.size() == numbers.size() && !hasOtherKey;
    return stays ? key : List.of();
  }

  private static boolean concerns(TableChange change, Vault vault) {
    return Stream.of(change.before(), change.after())
        .anyMatch(it -> it != null && vault.from().contains(it.schema()));
  }
}
