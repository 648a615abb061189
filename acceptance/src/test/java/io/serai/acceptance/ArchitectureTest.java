package io.serai.acceptance;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Which module may use which other, and which large framework. */
class ArchitectureTest {
  private static final String CALCITE = "org.apache.calcite..";
  private static final String JANINO = "org.codehaus..";
  private static final String CAMEL = "org.apache.camel..";
  private static final String NETTY = "io.netty..";
  private static final String HAZELCAST = "com.hazelcast..";
  private static final String LUCENE = "org.apache.lucene..";

  /** Each may use only those before it. */
  static final List<Layer> LAYERS =
      List.of(
          new Layer("io.serai.core.."),
          new Layer("io.serai.storage.."),
          new Layer("io.serai.pathways.."),
          new Layer("io.serai.catalog.."),
          new Layer("io.serai.sql..", CALCITE),
          new Layer("io.serai.maintenance..", CALCITE, JANINO),
          new Layer("io.serai.warehouse..", CALCITE),
          new Layer("io.serai.routes..", CAMEL),
          new Layer("io.serai.modeling..", CALCITE, LUCENE),
          new Layer("io.serai.cluster..", HAZELCAST),
          new Layer("io.serai.server..", CAMEL, NETTY));

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("/io/serai/acceptance/"))
          .importPackages("io.serai");

  record Layer(String packages, List<String> frameworks) {
    Layer(String packages, String... frameworks) {
      this(packages, List.of(frameworks));
    }
  }

  @Test
  void everyClassBelongsToAModule() {
    classes()
        .should()
        .resideInAnyPackage(LAYERS.stream().map(Layer::packages).toArray(String[]::new))
        .check(PRODUCT);
  }

  @ParameterizedTest
  @FieldSource("LAYERS")
  void aModuleUsesOnlyEarlierOnesAndItsOwnFrameworks(Layer layer) {
    List<String> forbidden =
        new ArrayList<>(List.of(CALCITE, JANINO, CAMEL, NETTY, LUCENE, HAZELCAST));
    forbidden.removeAll(layer.frameworks());
    LAYERS.stream().skip(LAYERS.indexOf(layer) + 1).map(Layer::packages).forEach(forbidden::add);
    noClasses()
        .that()
        .resideInAPackage(layer.packages())
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(forbidden.toArray(String[]::new))
        .check(PRODUCT);
  }

  @Test
  void theEmbeddableApiShowsNoPlannerOrEngine() {
    noClasses()
        .that()
        .resideInAPackage("io.serai.warehouse")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(CALCITE, "io.serai.sql..", "io.serai.maintenance..")
        .check(PRODUCT);
  }

  @Test
  void routesAndTheServerUseOnlyThatApi() {
    noClasses()
        .that()
        .resideInAnyPackage("io.serai.routes..", "io.serai.server..")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage(
                    "io.serai.warehouse..", "io.serai.maintenance..", "io.serai.storage..")
                .and(not(resideInAnyPackage("io.serai.warehouse"))))
        .check(PRODUCT);
  }

  @Test
  void nothingIsStoredByJavaSerialization() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(ObjectInputStream.class, ObjectOutputStream.class)
        .check(PRODUCT);
  }
}
