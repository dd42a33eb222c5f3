package dev.firesteel.packages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.data.artifacts.PackageResolver;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.graph.Exclusion;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.util.artifact.ArtifactIdUtils;
import org.eclipse.aether.util.repository.AuthenticationBuilder;

/** What a submission's settings ask for, in Maven's terms. */
record PackageRequest(
    List<Artifact> packages,
    List<Exclusion> exclusions,
    List<RemoteRepository> repositories,
    Optional<Path> mavenSettings) {

  static final Setting<List<String>> EXCLUDES =
      Setting.list("spark.jars.excludes")
          .describedAs("What to leave out of the packages' dependencies, as `group:artifact`.");
  static final Setting<List<String>> REPOSITORIES =
      Setting.list("spark.jars.repositories")
          .describedAs(
              "More Maven repositories for packages, as `URL`, or `ID::URL` to use a `<server>` of Maven's settings.");
  static final Setting<Optional<String>> MAVEN_SETTINGS =
      Setting.optionalString("spark.firesteel.maven.settings")
          .describedAs("Maven's settings for packages, instead of `~/.m2/settings.xml`.");

  private static final String IVY_SETTINGS = "spark.jars.ivySettings";
  private static final String NAME = "[\\w-][\\w.-]*";
  private static final Pattern PACKAGE =
      Pattern.compile(NAME + "(:" + NAME + "){1,3}:[\\w\\[(-][\\w.+\\])-]*");
  private static final Pattern NAMED_REPOSITORY = Pattern.compile("(" + NAME + ")::(.+)");

  /** Throws {@link IllegalArgumentException} for what is not well formed. */
  static PackageRequest of(Settings settings) {
    // Ignoring it would fetch a company's packages from a public repository.
    if (!settings.raw(IVY_SETTINGS).orElse("").isBlank()) {
      throw new IllegalArgumentException(
          IVY_SETTINGS
              + " is not supported, since packages are fetched as Maven does it. Name the repositories in"
              + " ~/.m2/settings.xml, or in the file that "
              + MAVEN_SETTINGS.key()
              + " names.");
    }
    return new PackageRequest(
        settings.get(PackageResolver.PACKAGES).stream().map(PackageRequest::artifact).toList(),
        settings.get(EXCLUDES).stream().map(PackageRequest::exclusion).toList(),
        settings.get(REPOSITORIES).stream().map(PackageRequest::repository).toList(),
        settings.get(MAVEN_SETTINGS).map(PackageRequest::settingsFile));
  }

  /** Whether it is one of the packages themselves, and no mere dependency. */
  boolean names(Artifact jar) {
    return packages.stream().anyMatch(named -> ArtifactIdUtils.equalsVersionlessId(named, jar));
  }

  private static Artifact artifact(String coordinates) {
    if (!PACKAGE.matcher(coordinates).matches()) {
      throw new IllegalArgumentException(
          "The package '" + coordinates + "' is not of the form group:artifact:version.");
    }
    return new DefaultArtifact(coordinates);
  }

  static Exclusion exclusion(String name) {
    String[] parts = name.split(":", -1);
    if (parts.length != 2 || parts[0].isBlank() || parts[1].isBlank()) {
      throw new IllegalArgumentException(
          "The excluded package '" + name + "' is not of the form group:artifact.");
    }
    return new Exclusion(parts[0], parts[1], "*", "*");
  }

  private static RemoteRepository repository(String text) {
    Matcher named = NAMED_REPOSITORY.matcher(text);
    URI uri = uri(named.matches() ? named.group(2) : text);
    String url = uri.toString().replaceFirst("//[^/]*@", "//");
    // The local repository remembers by this id where a file came from.
    String id =
        named.matches()
            ? named.group(1)
            : "url-" + UUID.nameUUIDFromBytes(url.getBytes(UTF_8)).toString().substring(0, 8);
    RemoteRepository.Builder repository = new RemoteRepository.Builder(id, "default", url);
    if (uri.getUserInfo() != null) {
      String[] login = uri.getUserInfo().split(":", 2);
      repository.setAuthentication(
          new AuthenticationBuilder()
              .addUsername(login[0])
              .addPassword(login.length > 1 ? login[1] : "")
              .build());
    }
    return repository.build();
  }

  private static URI uri(String text) {
    if (!text.matches("[A-Za-z][\\w+.-]*:.*")) {
      return Path.of(text).toAbsolutePath().toUri();
    }
    try {
      return new URI(text);
    } catch (URISyntaxException e) {
      // Its own message would show the password.
      throw new IllegalArgumentException(
          "The repository %s is not a URL: %s."
              .formatted(text.replaceFirst("//.*@", "//"), e.getReason()));
    }
  }

  private static Path settingsFile(String name) {
    Path file = Path.of(name);
    if (!Files.isRegularFile(file)) {
      throw new IllegalArgumentException(
          MAVEN_SETTINGS.key() + " names " + file + ", which is not a file on this host.");
    }
    return file;
  }
}
