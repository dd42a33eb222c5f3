package dev.firesteel.dev;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaMember;
import dev.firesteel.common.Internal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What may be used of {@code core}, and by whom: see docs/architecture.md. */
class BoundaryTest {
  private static final String CORE = "dev.firesteel.core.";
  private static final Path INTERNALS = Project.ROOT.resolve("dev/config/core-internals.txt");
  private static final Path RELEASED = Project.ROOT.resolve("dev/config/released-surface.txt");

  /** Cluster managers are plug-ins like anybody's, so they are not among these. */
  private static final List<String> MODULES_WITH_INTERNALS =
      List.of("monitoring", "deploy", "hadoop", "packages", "launcher");

  @Test
  void otherModulesUseOnlyThePublicTypesOfCoreAndThoseListedForThem() throws IOException {
    List<String> used =
        outsideCore()
            .flatMap(
                user ->
                    user.getDirectDependenciesFromSelf().stream()
                        .map(dependency -> outermost(dependency.getTargetClass()))
                        .filter(BoundaryTest::isInternalToCore)
                        .map(
                            type -> moduleOf(user) + " " + type.getName().substring(CORE.length())))
            .distinct()
            .sorted()
            .toList();
    if (isUpdating("internals")) {
      Files.write(INTERNALS, used);
    }

    assertThat(used)
        .as("Find a way with fewer, or run dev/bin/update-boundary internals")
        .containsExactlyInAnyOrderElementsOf(Files.readAllLines(INTERNALS))
        .allMatch(line -> MODULES_WITH_INTERNALS.contains(line.split(" ")[0]), "is no plug-in's");
  }

  @Test
  void noOtherModuleCallsAnInternalMember() {
    assertThat(outsideCore().flatMap(user -> user.getAccessesFromSelf().stream()))
        .noneMatch(access -> access.getTarget().isAnnotatedWith(Internal.class));
  }

  @Test
  void noPublicMemberHandsOutAnInternalType() {
    assertThat(Surface.members())
        .filteredOn(
            member ->
                member.getAllInvolvedRawTypes().stream().anyMatch(BoundaryTest::isInternalToCore))
        .extracting(JavaMember::getFullName)
        .isEmpty();
  }

  @Test
  void whatWasReleasedIsStillThereOrIsNamedInTheChangelog() throws IOException {
    List<String> surface = Surface.members().map(Surface::describe).sorted().toList();
    if (isUpdating("released")) {
      Files.write(RELEASED, surface);
    }
    String newest = Files.readString(Project.ROOT.resolve("CHANGELOG.md")).split("(?m)^## ")[1];

    assertThat(Files.readAllLines(RELEASED))
        .isNotEmpty()
        .filteredOn(line -> !surface.contains(line) && !newest.contains(shortName(line)))
        .isEmpty();
  }

  /** As in {@code BackendContext.env}, or the class's name alone for a constructor. */
  private static String shortName(String line) {
    String[] parts = line.split("[( ]")[0].split("[.$]");
    String member = parts[parts.length - 1];
    return parts[parts.length - 2] + (member.equals("<init>") ? "" : "." + member);
  }

  private static boolean isUpdating(String list) {
    return list.equals(System.getenv("UPDATE_BOUNDARY"));
  }

  private static Stream<JavaClass> outsideCore() {
    return ProductClasses.ALL.stream().filter(type -> !moduleOf(type).equals("core"));
  }

  private static String moduleOf(JavaClass type) {
    String name = type.getName();
    if (name.startsWith("org.apache.spark.")) {
      return name.startsWith("org.apache.spark.launcher.") ? "launcher" : "core";
    }
    return name.split("\\.")[2];
  }

  private static boolean isInternalToCore(JavaClass type) {
    return type.getName().startsWith(CORE) && !Surface.includes(type);
  }

  private static JavaClass outermost(JavaClass type) {
    JavaClass element = type.getBaseComponentType();
    return element.getEnclosingClass().map(BoundaryTest::outermost).orElse(element);
  }
}
