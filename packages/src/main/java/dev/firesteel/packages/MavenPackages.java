package dev.firesteel.packages;

import dev.firesteel.common.Settings;
import dev.firesteel.core.data.artifacts.PackageResolver;
import eu.maveniverse.maven.mima.context.Context;
import eu.maveniverse.maven.mima.context.ContextOverrides;
import eu.maveniverse.maven.mima.runtime.standalonestatic.StandaloneStaticRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.Exclusion;

/** Fetches packages as {@code mvn} would for this user, and Spark's helper jars after them. */
public final class MavenPackages implements PackageResolver {
  /** The engine's own always win, and it has chosen a backend for SLF4J. */
  private static final List<Exclusion> SUPPLIED =
      Stream.of(
              "org.scala-lang:scala-library",
              "org.slf4j:slf4j-api",
              "org.slf4j:slf4j-log4j12",
              "org.slf4j:slf4j-reload4j",
              "org.apache.logging.log4j:log4j-slf4j-impl",
              "org.apache.logging.log4j:log4j-slf4j2-impl")
          .map(PackageRequest::exclusion)
          .toList();

  @Override
  public List<Path> resolve(Settings settings) throws IOException {
    try {
      PackageRequest request = PackageRequest.of(settings);
      try (Context maven = new StandaloneStaticRuntime().create(overridesFor(request))) {
        Repositories repositories = new Repositories(maven, request.repositories());
        return withDistinctNames(fetch(request, repositories), repositories.local());
      }
    } catch (IllegalArgumentException e) {
      throw new IOException(e.getMessage(), e);
    } catch (RepositoryException | IllegalStateException e) {
      throw new IOException(
          "Cannot fetch the packages %s.%s"
              .formatted(String.join(", ", settings.get(PACKAGES)), reasons(e)),
          e);
    }
  }

  private static ContextOverrides overridesFor(PackageRequest request) {
    return ContextOverrides.create()
        .withUserSettings(true)
        .withUserSettingsXmlOverride(request.mavenSettings().orElse(null))
        // As with Spark, only the user says which hosts are asked, and not a package's POM.
        .ignoreArtifactDescriptorRepositories(true)
        .build();
  }

  private static List<Artifact> fetch(PackageRequest request, Repositories repositories)
      throws RepositoryException, IOException {
    List<Exclusion> excluded = join(SUPPLIED, request.exclusions());
    List<Dependency> roots = new ArrayList<>();
    for (Artifact artifact : request.packages()) {
      roots.add(root(artifact, join(excluded, SparkHelpers.CHOSEN_HERE)));
    }
    List<Artifact> packages = repositories.fetch(roots);
    SparkHelpers helpers = new SparkHelpers();
    for (Artifact jar : packages) {
      if (request.names(jar)) {
        SparkHelpers.refuseOldScala(jar);
      }
      helpers.consider(jar, repositories.declaredBy(jar));
    }
    for (Artifact helper : helpers.needed()) {
      if (request.exclusions().stream().noneMatch(exclusion -> matches(exclusion, helper))) {
        roots.add(root(helper, excluded));
      }
    }
    return roots.size() == request.packages().size() ? packages : repositories.fetch(roots);
  }

  private static Dependency root(Artifact artifact, List<Exclusion> excluded) {
    boolean isSparks = artifact.getGroupId().equals(SparkHelpers.GROUP);
    return new Dependency(
        artifact, "compile", false, isSparks ? join(excluded, SparkHelpers.ENGINE_ONLY) : excluded);
  }

  private static boolean matches(Exclusion exclusion, Artifact artifact) {
    return List.of("*", artifact.getGroupId()).contains(exclusion.getGroupId())
        && List.of("*", artifact.getArtifactId()).contains(exclusion.getArtifactId());
  }

  /** Jars are shipped by name, and two groups may each have a {@code core-1.0.jar}. */
  private static List<Path> withDistinctNames(List<Artifact> artifacts, Path local)
      throws IOException {
    Set<Path> names = new HashSet<>();
    List<Path> jars = new ArrayList<>();
    for (Artifact artifact : artifacts) {
      Path jar = artifact.getFile().toPath().toAbsolutePath();
      jars.add(names.add(jar.getFileName()) ? jar : copyNamedByGroup(artifact, jar, local));
    }
    return jars;
  }

  private static Path copyNamedByGroup(Artifact artifact, Path jar, Path local) throws IOException {
    Path folder = Files.createDirectories(local.resolve(".cache/firesteel"));
    Path copy = folder.resolve(artifact.getGroupId() + "_" + jar.getFileName());
    if (!Files.exists(copy) || Files.mismatch(jar, copy) >= 0) {
      Path partial = Files.createTempFile(folder, "copy", null);
      Files.copy(jar, partial, StandardCopyOption.REPLACE_EXISTING);
      Files.move(partial, copy, StandardCopyOption.ATOMIC_MOVE);
    }
    return copy;
  }

  /** The messages of the causes, but for those that an earlier one has quoted. */
  private static String reasons(Exception failure) {
    StringBuilder text = new StringBuilder();
    for (Throwable cause : ExceptionUtils.getThrowableList(failure)) {
      if (cause.getMessage() != null && text.indexOf(cause.getMessage()) < 0) {
        text.append("\n  ").append(cause.getMessage());
      }
    }
    return text.toString();
  }

  private static <T> List<T> join(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
