package dev.firesteel.dev;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.firesteel.dev.Command.Outcome;
import dev.firesteel.dev.programs.Ends;
import dev.firesteel.dev.programs.NotesItsRun;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** spark-submit's cluster mode, against daemons that the scripts started. */
class ClusterModeIT {
  private static final String WAIT = "--conf=spark.standalone.submit.waitAppCompletion=true";
  private static final String TEXT = "-x 'a b' \"$(c)\" {{HOME}} @d";

  private static Host host;
  private static Path jar;
  private static String rpcUrl;
  private static String restUrl;
  private static String webUiUrl;

  private Path notes;

  @BeforeAll
  static void startCluster(@TempDir Path shared) throws Exception {
    host = new Host(shared);
    jar = Jars.ofPrograms(host.home.resolve("my app, v2.jar"));
    List<String> started = host.script("sbin/start-master.sh").run().lines();
    rpcUrl = Host.find("is up.*(spark://[0-9.:]+[0-9])", started);
    restUrl = "spark://" + Host.find("is up.*REST.*?http://([0-9.:]+[0-9])", started);
    webUiUrl = Host.find("is up.*?web UI.*?(http://[0-9.:]+[0-9])", started);
    host.script("sbin/start-worker.sh", rpcUrl, "--cores", 2, "--memory", "4g").run().lines();
  }

  @AfterAll
  static void stopCluster() throws Exception {
    host.close();
  }

  @BeforeEach
  void nameNotes(@TempDir Path scratch) {
    notes = scratch.resolve("notes");
  }

  @Test
  void aDriverRunsAJobAndGetsItsArgumentsAsText() throws Exception {
    assertThat(submit(rpcUrl, "sum", WAIT).lines()).last().asString().contains("is FINISHED");
    assertThat(Files.readAllLines(notes)).containsExactly(TEXT, "sum 6");
  }

  @Test
  void aFailedDriverThatWasWaitedForFailsTheCommand() throws Exception {
    Outcome outcome = submit(restUrl, "fail-once", WAIT, "--conf=spark.master.rest.enabled=true");

    assertThat(outcome.exitCode()).isOne();
    assertThat(outcome.out()).contains("is FAILED");
    assertThat(Files.readAllLines(notes)).containsExactly(TEXT);
  }

  @Test
  @Tag("slow")
  void aSupervisedDriverIsStartedAgain() throws Exception {
    assertThat(submit(rpcUrl, "fail-once", WAIT, "--supervise").lines())
        .last()
        .asString()
        .contains("is FINISHED");
    assertThat(Files.readAllLines(notes)).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  @Tag("slow")
  void statusAndKillWorkOnEitherPort(boolean rest) throws Exception {
    String master = rest ? restUrl : rpcUrl;
    String id = Host.find("(driver-\\S+)", submit(rpcUrl, "hang").lines());
    await().atMost(Duration.ofSeconds(90)).until(() -> Files.exists(notes));

    assertThat(ask(master, "--status", id).out()).contains(id + " is RUNNING, on worker-");
    assertThat(ask(master, "--kill", id).lines())
        .containsExactly("Kill request for " + id + " submitted");
    await()
        .atMost(Duration.ofSeconds(90))
        .until(() -> ask(master, "--status", id).out().contains("is KILLED"));

    for (String flag : List.of("--status", "--kill")) {
      Outcome unknown = ask(master, flag, "no such?driver");
      assertThat(unknown.exitCode()).isOne();
      assertThat(unknown.err()).contains("no such?driver");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "throwing-after-stop,Failed",
    "returning-without-stop,Finished",
    "exiting-without-stop,Unknown"
  })
  @Tag("slow")
  void theMasterShowsHowAProgramInClientModeEnded(String way, String shown) throws Exception {
    host.script("bin/spark-submit", "--master", rpcUrl, "--name", way)
        .with("--class", Ends.class.getName(), jar, way)
        .run();

    await()
        .atMost(Duration.ofSeconds(90))
        .untilAsserted(
            () ->
                assertThat(
                        StringUtils.substringBetween(
                            Host.get(webUiUrl, "").body(), ">" + way + "<", "</tr>"))
                    .contains(">" + shown + "<")
                    .doesNotContain("cheese"));
  }

  private Outcome submit(String master, String behaviour, String... flags) throws Exception {
    return host.script("bin/spark-submit", "--master", master, "--deploy-mode", "cluster")
        .with((Object[]) flags)
        .with("--class", NotesItsRun.class.getName(), jar, notes, behaviour, TEXT)
        .run();
  }

  private static Outcome ask(String master, String flag, String id) throws Exception {
    return host.script("bin/spark-submit", "--master", master, flag, id).run();
  }
}
