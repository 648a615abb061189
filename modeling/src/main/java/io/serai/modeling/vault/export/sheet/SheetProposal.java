package io.serai.modeling.vault.export.sheet;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.vault.Blueprint;
import io.serai.catalog.vault.Hashing;
import io.serai.catalog.vault.Mapping;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.modeling.vault.export.sheet.Comparison.Edit;
import io.serai.modeling.vault.propose.KeyProbe;
import io.serai.modeling.vault.propose.Overrides;
import io.serai.modeling.vault.propose.Proposal;
import io.serai.modeling.vault.propose.Proposer;
import io.serai.modeling.vault.propose.Wish;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Turns a mapping sheet into overrides. It starts from the default proposal, and adds a wish for
 * each thing that the sheet has otherwise, until none is left. So the vault keeps as options only
 * what a person has changed, and is known to be what the sheet says.
 */
public final class SheetProposal {
  private static final List<String> SETTINGS =
      List.of("hash_convention", "hash_algorithm", "tables", "exclude_columns");

  /** The name of the vault while it is tried out, which no schema can have. */
  private static final String TRIAL = "";

  private final Catalog catalog;
  private final List<String> from;
  private final KeyProbe probe;
  private final List<Edit> edits = new ArrayList<>();
  private final List<Edit> settings = new ArrayList<>();
  private Hashing hashing = Hashing.DEFAULT;

  private SheetProposal(Catalog catalog, List<String> from, KeyProbe probe) {
    this.catalog = catalog;
    this.from = from;
    this.probe = probe;
  }

  /** The probe is asked the same questions several times. */
  public static Overrides read(byte[] file, List<String> from, Catalog catalog, KeyProbe probe) {
    List<SheetRow> rows;
    try {
      rows = SheetRow.read(file);
    } catch (IOException e) {
      throw SqlState.IO_ERROR.error("could not read the mapping: " + e.getMessage()).causedBy(e);
    }
    SheetProposal sheet = new SheetProposal(catalog, from, probe);
    sheet.set(rows.stream().filter(it -> it.role() == Role.SETTING).toList());
    return sheet.follow(
        TableRows.of(
            rows.stream().filter(it -> it.role() != Role.SETTING).toList(), from, catalog));
  }

  private void set(List<SheetRow> rows) {
    Map<String, String> options = new HashMap<>();
    for (SheetRow row : rows) {
      String name = row.text(Heading.COLUMN).toLowerCase(Locale.ROOT).replace(' ', '_');
      if (!SETTINGS.contains(name)) {
        throw row.error("there is no setting \"" + row.text(Heading.COLUMN) + '"')
            .hint("The settings are " + String.join(", ", SETTINGS) + ".");
      }
      if (options.put(name, row.text(Heading.VALUE)) != null) {
        throw row.error("the setting " + name + " is given twice");
      }
      try {
        hashing = Overrides.parse(options).hashing();
        Overrides.parse(Map.of(name, row.text(Heading.VALUE)))
            .wishes()
            .forEach(wish -> settings.add(new Edit(wish, row)));
      } catch (SeraiException e) {
        throw row.error(e.problem());
      }
    }
  }

  private Overrides follow(List<TableRows> tables) {
    List<Edit> next = new ArrayList<>(settings(Wish.Topic.TABLES).toList());
    for (TableRows rows : tables) {
      if (rows.isLeftOut()) {
        Relation table = rows.table();
        Wish wish =
            new Wish(Wish.Topic.EXCLUDE_TABLES, table.schema(), table.name(), List.of(), "");
        next.add(new Edit(wish, rows.first()));
      }
    }
    List<Comparison> all;
    do {
      all = compare(tables, propose(next));
      next = firstDifferences(all);
    } while (!next.isEmpty());
    all.forEach(Comparison::requireAgreement);
    Edit unmet = all.stream().flatMap(Comparison::unmet).findFirst().orElse(null);
    if (unmet != null) {
      // The row that was edited asked first, and may have taken the name from this one.
      String name = unmet.wish().name();
      throw edits.stream()
          .filter(it -> it.wish().name().equals(name) && it.wish().topic() == unmet.wish().topic())
          .findFirst()
          .orElse(unmet)
          .row()
          .error("the name \"" + name + "\" cannot be given")
          .detail("It is too long, something else has it, or a merged hub's rows disagree on it.");
    }
    return overrides(edits);
  }

  /** Each step can change what the later ones find, so only the first that finds any counts. */
  private List<Edit> firstDifferences(List<Comparison> all) {
    Set<List<?>> asked = new HashSet<>();
    edits.forEach(it -> asked.add(subject(it.wish())));
    List<Function<Comparison, Stream<Edit>>> steps =
        List.of(
            Comparison::businessKey,
            table -> settings(Wish.Topic.EXCLUDE_COLUMNS),
            Comparison::leftOut,
            targets(all),
            table ->
                Stream.of(table.satellites(), table.linkNames(), table.columnNames())
                    .flatMap(it -> it));
    for (Function<Comparison, Stream<Edit>> step : steps) {
      List<Edit> found =
          all.stream().flatMap(step).filter(it -> asked.add(subject(it.wish()))).toList();
      if (!found.isEmpty()) {
        return found;
      }
    }
    return List.of();
  }

  private static Function<Comparison, Stream<Edit>> targets(List<Comparison> all) {
    Map<String, Long> members =
        all.stream().filter(Comparison::isHub).collect(groupingBy(Comparison::target, counting()));
    return table -> table.target(members.getOrDefault(table.target(), 0L) > 1);
  }

  /** What a wish is about. Each is asked for once, which is why the rounds end. */
  private static List<?> subject(Wish wish) {
    Object within =
        wish.topic() == Wish.Topic.SATELLITES
            ? wish.name().toUpperCase(Locale.ROOT)
            : wish.columns();
    return List.of(wish.topic(), wish.schema(), wish.table(), within);
  }

  private Stream<Edit> settings(Wish.Topic topic) {
    return settings.stream().filter(it -> it.wish().topic() == topic);
  }

  private Proposal propose(List<Edit> more) {
    int known = edits.size();
    edits.addAll(more);
    try {
      return trial(edits);
    } catch (SeraiException refusal) {
      if (known > 0 || !isRefused(0, refusal)) {
        for (int count = known + 1; count <= edits.size(); count++) {
          if (isRefused(count, refusal)) {
            throw edits.get(count - 1).row().error(refusal.problem());
          }
        }
      }
      throw refusal;
    }
  }

  /** Whether the first so many wishes are enough for this refusal. */
  private boolean isRefused(int count, SeraiException refusal) {
    try {
      trial(edits.subList(0, count));
      return false;
    } catch (SeraiException other) {
      return other.problem().message().equals(refusal.problem().message());
    }
  }

  private List<Comparison> compare(List<TableRows> tables, Proposal proposal) {
    Blueprint blueprint =
        new Blueprint(proposal.vault(), proposal.addTo(catalog.withSchema(TRIAL)));
    for (Mapping mapping : proposal.vault().mappings()) {
      if (tables.stream().noneMatch(it -> it.table().id() == mapping.source())) {
        String name = Objects.requireNonNull(catalog.relation(mapping.source())).qualifiedName();
        throw SqlState.INVALID_PARAMETER_VALUE
            .error("the mapping has no row for table \"" + name + '"')
            .hint("Export it again, or add a row with the role \"left out\" and no column.");
      }
    }
    List<Comparison> all = new ArrayList<>();
    for (TableRows rows : tables) {
      Mapping mapping = proposal.vault().mapping(rows.table().id());
      if (mapping != null) {
        all.add(new Comparison(rows, Placement.of(rows.table(), mapping, blueprint)));
      } else if (!rows.isLeftOut()) {
        throw rows.first()
            .error("table \"" + rows.table().qualifiedName() + "\" cannot be in the vault")
            .detail("It is not readable, or the setting tables leaves it out.");
      }
    }
    return all;
  }

  private Proposal trial(List<Edit> some) {
    AtomicLong ids = new AtomicLong(catalog.nextId());
    return Proposer.propose(catalog, TRIAL, from, overrides(some), probe, ids::getAndIncrement);
  }

  private Overrides overrides(List<Edit> some) {
    return new Overrides(hashing, some.stream().map(Edit::wish).toList());
  }
}
