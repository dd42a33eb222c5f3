package dev.firesteel.launcher.submit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.Submission;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApplicationTest {
  @TempDir Path folder;
  private Path jar;

  @BeforeEach
  void makeEmptyJar() throws IOException {
    jar = folder.resolve("my app,2.jar");
    new ZipOutputStream(Files.newOutputStream(jar)).close();
  }

  @Test
  void theJarJoinsTheOthersAsAUri() throws IOException {
    Path second = Files.createFile(folder.resolve("lib-b.jar"));
    Path first = Files.createFile(folder.resolve("lib-a.jar"));

    Application application =
        of("--class", "Main", "--jars", folder + "/lib-*.jar", jar.toString(), "x");

    assertThat(application.jars()).containsExactly(jar, first, second);
    assertThat(application.arguments()).containsExactly("x");
    assertThat(application.settings().asMap())
        .containsEntry("spark.app.name", "Main")
        .containsEntry(
            "spark.jars",
            first.toUri() + "," + second.toUri() + "," + folder.toUri() + "my%20app%2C2.jar");
  }

  @Test
  void aFileUriMayBeEscapedOrNot() {
    assertThat(List.of(jar.toUri().toString(), "file:" + jar, "local://" + jar))
        .allSatisfy(uri -> assertThat(of("--class", "Main", uri).jars()).containsExactly(jar));
  }

  @Test
  void inClusterModeFilesNeedNotBeOnThisHost() {
    CommandLine command =
        CommandLine.parse(
            List.of(
                "--class=Main",
                "--jars=local:/opt/a.jar," + folder + "/*.jar",
                "--files=madeup://host/words.txt",
                "/on workers/app.jar",
                "x"));

    Submission submission =
        ClusterMode.describe(
            Program.of(command),
            SubmitSettings.merge(command, Map.of(), Settings.empty()).settings());

    assertThat(submission.resource()).isEqualTo("file:///on%20workers/app.jar");
    assertThat(submission.arguments()).containsExactly("x");
    assertThat(submission.settings().asMap())
        .containsEntry("spark.app.name", "Main")
        .containsEntry("spark.files", "madeup://host/words.txt")
        .containsEntry(
            "spark.jars",
            "local:/opt/a.jar," + folder.toUri() + "my%20app%2C2.jar," + submission.resource());
  }

  @Test
  void refusesWhatItCannotRun() throws IOException {
    String text = Files.writeString(folder.resolve("notes.txt"), "no jar").toString();

    assertThatThrownBy(() -> of("-v")).hasMessageStartingWith("Must specify a primary resource");
    assertThatThrownBy(() -> of(jar.toString()))
        .hasMessage("No main class set in JAR; please specify one with --class.");
    assertThatThrownBy(() -> of(text)).hasMessageContaining("as a jar");
    assertThatThrownBy(() -> of("a\0.jar")).hasMessageContaining("cannot use the path");
    assertThatThrownBy(() -> of("job.py")).hasMessageContaining("JVM programs only");
    assertThatThrownBy(() -> of("madeup://host/app.jar"))
        .hasMessageStartingWith("Cannot download madeup:");
    assertThatThrownBy(() -> of("--class", "Main", "--files", "absent.txt", jar.toString()))
        .hasMessageContainingAll("spark.files", "absent.txt");
  }

  @Test
  void onlyLinkErrorsThatMayBeSparksPointToTheCheck() {
    Throwable wrapped = new RuntimeException(new NoClassDefFoundError("org/apache/spark/sql/Row"));

    assertThat(LinkErrors.advice(wrapped, List.of(jar)))
        .contains("spark-submit --check '" + jar + "'");
    assertThat(LinkErrors.advice(new NoClassDefFoundError("com/example/Driver"), List.of(jar)))
        .isEmpty();
  }

  private static Application of(String... words) {
    CommandLine command = CommandLine.parse(List.of(words));
    return Application.of(
        command, SubmitSettings.merge(command, Map.of(), Settings.empty()).settings());
  }
}
