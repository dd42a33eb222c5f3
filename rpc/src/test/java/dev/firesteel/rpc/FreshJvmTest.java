package dev.firesteel.rpc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.common.Hosts;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What shows only in a JVM of its own. */
class FreshJvmTest {
  @TempDir Path folder;

  /** Listens and talks to itself, as a driver with a local master does. */
  static final class Unvisited {
    record Ping() implements Request<String> {}

    public static void main(String[] args) {
      Settings settings = SecurityManager.withSecret(Settings.empty());
      RpcEnv env =
          RpcEnv.create(
              "driver", Hosts.LOOPBACK, 0, settings, new SecurityManager(settings), false);
      env.setupEndpoint("echo", Protocol.of(Ping.class), (ping, call) -> call.reply(ping, "pong"))
          .ask(new Ping())
          .join();
      env.shutdown();
    }
  }

  private String java(String... arguments) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                folder + File.pathSeparator + System.getProperty("java.class.path")));
    command.addAll(List.of(arguments));
    Path errors = folder.resolve("stderr");
    Process process = new ProcessBuilder(command).redirectError(errors.toFile()).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(Files.readString(errors)).isZero();
    assertThat(Files.readString(errors)).doesNotContain("WARNING");
    return output;
  }

  @Test
  void nothingHeavyLoadsUntilAPeerConnects() throws Exception {
    List<String> loaded = java("-verbose:class", Unvisited.class.getName()).lines().toList();

    assertThat(loaded).anyMatch(line -> line.contains("network.TransportServer "));
    assertThat(loaded)
        .filteredOn(
            line ->
                line.matches(
                    ".* (io\\.netty|javax\\.security\\.sasl|javax\\.crypto|java\\.security\\.SecureRandom).*"))
        .isEmpty();
  }

  @Test
  void theManualsProgramRuns() throws Exception {
    String page = Files.readString(Path.of("..", "docs", "rpc.md"));
    String program = page.split("```java\\R")[1].split("```")[0];
    Path source = Files.writeString(folder.resolve("Counter.java"), program);

    assertThat(program.lines()).hasSizeLessThanOrEqualTo(30);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "-proc:none",
                    "-cp",
                    System.getProperty("java.class.path"),
                    source.toString()))
        .isZero();
    assertThat(java("Counter").strip()).isEqualTo("total: 42");
  }
}
