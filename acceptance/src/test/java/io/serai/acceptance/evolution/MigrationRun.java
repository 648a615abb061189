package io.serai.acceptance.evolution;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Multiset;
import io.serai.acceptance.SeraiProcess;
import io.serai.acceptance.evolution.ModelView.Form;
import io.serai.acceptance.evolution.Onlooker.Sighting;
import io.serai.acceptance.evolution.Reading.Contents;
import io.serai.acceptance.evolution.SourceSchema.Table;
import io.serai.core.remote.Keep;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionException;

/** One seed's migrations, with views on top, compared with PostgreSQL commit by commit. */
final class MigrationRun {
  private static final int VIEWS = 8;

  private final Rig rig;
  private final Keep keep;
  private final Chance chance;
  private final Migrator migrator;
  private final List<ModelView> views = new ArrayList<>();

  /** The source after each of its commits. */
  private final List<State> states = new ArrayList<>();

  private int viewsMade;

  private record State(SourceSchema schema, Map<String, Reading> readings) {}

  private MigrationRun(Rig rig, Keep keep, Chance chance, Migrator migrator) {
    this.rig = rig;
    this.keep = keep;
    this.chance = chance;
    this.migrator = migrator;
  }

  /** Returns the kinds of change that were made. Serai is killed half-way, if at all. */
  static Multiset<String> run(SeraiProcess server, long seed, Keep keep, int rounds, boolean kill)
      throws SQLException {
    Chance chance = new Chance(seed);
    Rig rig = new Rig(server);
    try (rig;
        Migrator migrator = new Migrator(rig, chance)) {
      MigrationRun run = new MigrationRun(rig, keep, chance, migrator);
      rig.attach(keep);
      run.noteState(SourceSchema.read(rig.source));
      run.rounds(rounds / 2);
      if (kill) {
        run.migrate(1);
        rig.kill();
        run.migrate(2 + chance.below(4));
        rig.restart();
      }
      run.rounds(rounds / 2);
      return migrator.made();
    } catch (SQLException | CompletionException | AssertionError e) {
      throw rig.failure(seed, Integer.MAX_VALUE, e);
    }
  }

  private void rounds(int count) throws SQLException {
    try (Connection reader = rig.connect()) {
      // After a restart, this watches Serai catch up.
      watched(reader, 0);
      for (int round = 0; round < count; round++) {
        renewViews();
        watched(reader, chance.oneIn(4) ? 2 + chance.below(3) : 1);
      }
    }
  }

  /** Commits some transactions, which Serai may get as they come or all at once. */
  private void watched(Connection reader, int transactions) throws SQLException {
    List<String> names = views.stream().map(ModelView::name).toList();
    List<Sighting> sightings = List.of();
    if (keep == Keep.COPY) {
      Onlooker onlooker = new Onlooker(reader, names, new Chance(chance.below(Integer.MAX_VALUE)));
      try {
        migrateAndSync(transactions);
      } finally {
        sightings = onlooker.stop();
      }
    } else {
      // Only a copy can show a table as it was before the source altered it.
      migrateAndSync(transactions);
    }
    rig.assertTableNames(latest().schema());
    latest().readings().forEach(rig::assertReads);
    sightings.forEach(this::check);
  }

  private void migrateAndSync(int transactions) throws SQLException {
    boolean paused = transactions > 1 && chance.oneIn(2);
    if (paused) {
      rig.inSerai("ALTER SOURCE src PAUSE");
    }
    migrate(transactions);
    if (paused) {
      rig.inSerai("ALTER SOURCE src RESUME");
    }
    rig.sync();
  }

  private void migrate(int transactions) throws SQLException {
    for (int left = transactions; left > 0; left--) {
      if (migrator.transaction()) {
        SourceSchema after = SourceSchema.read(rig.source);
        for (int i = 0; i < views.size(); i++) {
          views.set(i, follow(views.get(i), latest().schema(), after));
        }
        noteState(after);
      }
    }
  }

  /** A name counts before an identity only if the view fits what has it. */
  private ModelView follow(ModelView view, SourceSchema before, SourceSchema after)
      throws SQLException {
    ModelView byName = view.follow(before, after, true);
    ModelView byIdentity = view.follow(before, after, false);
    // A star below has no need of any column, so it fits whatever has the name.
    if (byName.equals(byIdentity) || view.form() == Form.OVER_STARS) {
      return byName;
    }
    boolean fits = isLive(byName) && byName.gone() <= byIdentity.gone();
    return fits || !isLive(byIdentity) ? byName : byIdentity;
  }

  private boolean isLive(ModelView view) throws SQLException {
    return Reading.expected(rig.source, view) instanceof Contents;
  }

  private void noteState(SourceSchema schema) throws SQLException {
    Map<String, Reading> readings = new LinkedHashMap<>();
    for (Table table : schema.mirrored().toList()) {
      readings.put(Rig.nameInSerai(table.name()), Reading.expected(rig.source, table));
    }
    for (ModelView view : views) {
      readings.put(view.name(), Reading.expected(rig.source, view));
    }
    states.add(new State(schema, readings));
  }

  /** A suspended view stays for a while, since what it lacks may come back. */
  private void renewViews() throws SQLException {
    for (ModelView view : List.copyOf(views)) {
      if (chance.oneIn(latest().readings().get(view.name()) instanceof Contents ? 25 : 5)) {
        rig.inSerai("DROP " + kindOf(view) + " " + view.name());
        views.remove(view);
        latest().readings().remove(view.name());
      }
    }
    RandomViews random = new RandomViews(chance, migrator.schema());
    while (views.size() < VIEWS) {
      String name = (chance.oneIn(4) ? "public.plain_" : "public.kept_") + ++viewsMade;
      Optional<ModelView> drawn = random.draw(name);
      if (drawn.isEmpty()) {
        return;
      }
      ModelView view = drawn.get();
      create(view);
      views.add(view);
      latest().readings().put(name, Reading.expected(rig.source, view));
    }
  }

  private void create(ModelView view) throws SQLException {
    List<String> stars = new ArrayList<>();
    if (view.form() == Form.OVER_STARS) {
      for (Use use : view.uses()) {
        String below = view.name() + "_below_" + stars.size();
        String table = SourceSchema.quote(use.written());
        String kind = chance.pick("VIEW", "MATERIALIZED VIEW");
        rig.inSerai("CREATE %s %s AS SELECT * FROM %s".formatted(kind, below, table));
        stars.add("%s AS (TABLE %s)".formatted(table, below));
      }
    }
    String options = view.form() == Form.VOIDING ? " WITH (on_drop = 'void')" : "";
    String with = stars.isEmpty() ? "" : "WITH " + String.join(", ", stars) + " ";
    rig.inSerai(
        "CREATE %s %s%s AS %s%s".formatted(kindOf(view), view.name(), options, with, view.text()));
  }

  private void check(Sighting sighting) {
    State state = states.get(sighting.commits());
    String when = " for a reader that saw commit " + sighting.commits();
    assertThat(sighting.tables())
        .as("the tables" + when)
        .containsExactlyInAnyOrderElementsOf(state.schema().mirrored().map(Table::name).toList());
    Reading expected = requireNonNull(state.readings().get(sighting.relation()));
    Rig.assertAdmits(sighting.relation() + when, expected, sighting.reading());
  }

  private State latest() {
    return states.get(states.size() - 1);
  }

  private static String kindOf(ModelView view) {
    return view.name().contains("plain") ? "VIEW" : "MATERIALIZED VIEW";
  }
}
