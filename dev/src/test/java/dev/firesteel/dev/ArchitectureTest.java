package dev.firesteel.dev;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaModifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The rules of docs/architecture.md. */
class ArchitectureTest {
  /** Each may use those before it. */
  private static final List<String> CORE_PACKAGES =
      List.of(
          "data.task",
          "data.random",
          "data.serializer",
          "data.compression",
          "data.memory",
          "data.keys",
          "data.tables",
          "data.io",
          "data.storage",
          "data.shuffle",
          "data.artifacts",
          "plan.lineage",
          "plan.operations",
          "plan.scalaapi",
          "plan.files",
          "scheduler",
          "scheduler.events",
          "env",
          "executor",
          "cluster",
          "cluster.jvm",
          "driver");

  private static final String ENTRY_POINTS =
      "org\\.apache\\.spark\\.(SparkContext|rdd\\.RDD|api\\.java\\.(JavaSparkContext|.*Java.*RDD.*))";

  /**
   * These classes, and every class of ours in their packages that they use, decide without threads.
   */
  private static final List<String> STATE_MACHINES =
      List.of(
          "dev.firesteel.core.scheduler.DAGScheduler",
          "dev.firesteel.core.scheduler.TaskSchedulerImpl",
          "dev.firesteel.core.scheduler.ExecutorAllocation",
          "dev.firesteel.deploy.master.MasterState",
          "dev.firesteel.deploy.worker.WorkerState",
          "dev.firesteel.core.cluster.ExecutorTally",
          "dev.firesteel.yarn.master.Allocation",
          "dev.firesteel.kubernetes.allocation.PodAllocation",
          "dev.firesteel.deploy.client.ApplicationState");

  private static final String THREADS_SOCKETS_CLOCKS_AND_CHANCE =
      "java\\.lang\\.Thread|java\\.util\\.(Timer|UUID|.*Random.*)|java\\.security\\..*Random|java\\.util\\.concurrent\\.(.*Executor.*|.*Future|locks\\..*)"
          + "|java\\.net\\..*Socket.*|java\\.nio\\.channels\\..*|io\\.netty\\..*|java\\.time\\.Clock"
          + "|dev\\.firesteel\\.(network\\..*|rpc\\.Rpc(Env|EndpointRef)|common\\.(Clock|Threads))";

  /**
   * What Spark's API exposes statically, as a thin pointer to its owner; a driver's secret; and how
   * the JVM's main method ended.
   */
  private static final Set<String> STATIC_STATE =
      Set.of(
          "org.apache.spark.LiveContexts.OLDEST_FIRST",
          "dev.firesteel.common.Secrets.inherited",
          "dev.firesteel.core.cluster.CoarseGrainedExecutorBackend.ofThisProcess",
          "dev.firesteel.core.cluster.MainMethod.failure",
          "dev.firesteel.core.cluster.MainMethod.returned",
          "dev.firesteel.core.cluster.MainMethod.witness",
          "dev.firesteel.core.executor.RunningTask.CURRENT");

  private static final String MUTABLE_TYPES =
      "java\\.lang\\.(StringBuilder|.*ThreadLocal)|java\\.util\\.(concurrent\\..*(Atomic|Concurrent|CopyOnWrite|Queue|Executor).*|.*(Hash|Tree|Array|Linked|Random).*)";

  @Test
  void aModuleUsesOnlyThoseBelowIt() {
    expectOrder(Project.MODULES.stream().map(module -> "dev.firesteel." + module + "..").toList());
  }

  @Test
  void corePackagesKeepTheirOrder() {
    expectOrder(CORE_PACKAGES.stream().map(name -> "dev.firesteel.core." + name).toList());
    assertThat(
            ProductClasses.ALL.stream()
                .filter(type -> !type.getSimpleName().equals("package-info"))
                .map(JavaClass::getPackageName)
                .distinct())
        .filteredOn(name -> name.startsWith("dev.firesteel.core."))
        .allMatch(
            name -> CORE_PACKAGES.contains(name.substring("dev.firesteel.core.".length())),
            "has a place in the order");
  }

  @Test
  void noTwoClassesOfTheEngineShareAName() {
    assertThat(
            ProductClasses.ALL.stream()
                .filter(
                    type ->
                        type.isTopLevelClass() && type.getPackageName().startsWith("dev.firesteel"))
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .doesNotHaveDuplicates();
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("dev.firesteel.(**)").should().beFreeOfCycles().check(ProductClasses.ALL);
  }

  @Test
  void sparksNamesDoNotAppearBelowCore() {
    for (String module : Project.MODULES.subList(0, Project.MODULES.indexOf("core"))) {
      noClasses()
          .that()
          .resideInAPackage("dev.firesteel." + module + "..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage("org.apache.spark..", "scala..")
          .check(ProductClasses.ALL);
      assertThat(Project.ROOT.resolve(module + "/src/main/java/org")).doesNotExist();
    }
  }

  @Test
  void examplesUseOnlySparksApi() {
    noClasses()
        .that()
        .resideInAPackage("dev.firesteel.examples..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("dev\\.firesteel\\.(?!examples).*")
        .check(ProductClasses.ALL);
  }

  @Test
  void theEngineNeverUsesTheApisEntryPoints() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "dev.firesteel.core..", "dev.firesteel.monitoring..", "dev.firesteel.deploy..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(ENTRY_POINTS)
        .check(ProductClasses.ALL);
  }

  @Test
  void stateMachinesOwnNoThreadSocketClockOrRandomSource() {
    List<JavaClass> parts =
        new ArrayList<>(STATE_MACHINES.stream().map(ProductClasses.ALL::get).toList());
    for (int i = 0; i < parts.size(); i++) {
      JavaClass part = parts.get(i);
      part.getDirectDependenciesFromSelf().stream()
          .map(dependency -> dependency.getTargetClass().getBaseComponentType())
          .filter(
              used -> used.getPackageName().equals(part.getPackageName()) && !parts.contains(used))
          .forEach(parts::add);
    }
    noClasses()
        .that(DescribedPredicate.describe("are part of a state machine", parts::contains))
        .should()
        .dependOnClassesThat()
        .haveNameMatching(THREADS_SOCKETS_CLOCKS_AND_CHANCE)
        .orShould()
        .callMethodWhere(
            DescribedPredicate.describe(
                "reads the time or draws a number",
                call ->
                    call.getTarget()
                        .getFullName()
                        .matches(
                            "java\\..*\\.(currentTimeMillis|nanoTime|now|random|shuffle)\\(.*")))
        .check(ProductClasses.ALL);
  }

  @Test
  void noStaticStateBeyondTheNamedFew() {
    assertThat(
            ProductClasses.ALL.stream()
                .flatMap(type -> type.getFields().stream())
                .filter(
                    field -> field.getModifiers().contains(JavaModifier.STATIC) && isMutable(field))
                .map(JavaField::getFullName))
        .containsExactlyInAnyOrderElementsOf(STATIC_STATE);
  }

  @Test
  void everyPackageSaysWhatItIsFor() throws IOException {
    for (String module : Stream.concat(Project.MODULES.stream(), Stream.of("examples")).toList()) {
      String folder =
          List.of("yarn", "kubernetes").contains(module) ? "resource-managers/" + module : module;
      Path sources = Project.ROOT.resolve(folder + "/src/main/java");
      if (Files.isDirectory(sources)) {
        assertThat(
                Project.filesIn(sources, ".java").stream()
                    .map(source -> source.resolveSibling("package-info.java"))
                    .distinct())
            .allMatch(Files::exists, "exists");
      }
    }
  }

  /** Not final, or declared or initialised as a type that is made for changing. */
  private static boolean isMutable(JavaField field) {
    if (!field.getModifiers().contains(JavaModifier.FINAL)
        || field.getRawType().getName().matches(MUTABLE_TYPES)) {
      return true;
    }
    Set<Integer> lines =
        field.getAccessesToSelf().stream()
            .filter(
                access ->
                    access.getOrigin().getName().equals("<clinit>")
                        && access.getOriginOwner().equals(field.getOwner()))
            .map(access -> access.getLineNumber())
            .collect(Collectors.toSet());
    return field.getOwner().getStaticInitializer().stream()
        .flatMap(initializer -> initializer.getConstructorCallsFromSelf().stream())
        .anyMatch(
            call ->
                lines.contains(call.getLineNumber())
                    && call.getTargetOwner().getName().matches(MUTABLE_TYPES));
  }

  private static void expectOrder(List<String> packages) {
    for (int i = 0; i < packages.size() - 1; i++) {
      String[] higher = packages.subList(i + 1, packages.size()).toArray(String[]::new);
      noClasses()
          .that()
          .resideInAPackage(packages.get(i))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(higher)
          .check(ProductClasses.ALL);
    }
  }
}
