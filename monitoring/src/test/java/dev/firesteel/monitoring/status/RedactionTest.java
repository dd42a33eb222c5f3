package dev.firesteel.monitoring.status;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.common.Settings;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedactionTest {
  private final Redaction redaction = new Redaction(Settings.of(Map.of()));

  @ParameterizedTest
  @CsvSource({
    "spark.executorEnv.OPENAI_API_KEY, hunter2",
    "spark.executorEnv.ANYTHING, hunter2",
    "spark.hadoop.fs.gs.auth.service.account.private.key, hunter2",
    "spark.hadoop.fs.s3a.encryption.key, hunter2",
    "spark.hadoop.fs.azure.sas.box.account.blob.core.windows.net, sv=1&sig=hunter2",
    "spark.vendor.apiKey, hunter2",
    "spark.vendor.credentials, hunter2",
    "spark.vendor.passwd, hunter2",
    "spark.vendor.header.authorization, Bearer hunter2",
    "spark.mongodb.read.connection.uri, mongodb://admin:hunter2@host",
    "spark.jars, https://admin:hunter2/more@host/app.jar",
    "spark.files, https://account.blob.core.windows.net/box/file?sig=hunter2",
    "spark.driver.extraJavaOptions, -Dpin=hunter2",
    "spark.ssl.keyStorePassword, hunter2",
    "sun.java.command, Main --pin hunter2",
    "some.pin, 1234"
  })
  void hidesWhatIsNotKnownToBeHarmless(String name, String value) {
    assertThat(redaction.apply(Map.of(name, value))).containsEntry(name, "*********(redacted)");
  }

  @ParameterizedTest
  @CsvSource({
    "spark.master, spark://host:7077",
    "spark.executor.memory, 4g",
    "spark.jars, file:/apps/app.jar",
    "spark.task.resource.gpu.amount, 1",
    "spark.vendor.enabled, true",
    "spark.job.description, nightly report",
    "java.version, 17"
  })
  void showsWhatIs(String name, String value) {
    assertThat(redaction.apply(Map.of(name, value))).containsEntry(name, value);
  }

  @Test
  void theUserCanShowMoreAndHideMore() {
    Redaction own =
        new Redaction(
            Settings.of(
                Map.of(
                    "spark.firesteel.redaction.show",
                    "^spark.shop.",
                    "spark.redaction.regex",
                    "master")));

    assertThat(
            own.apply(
                    Map.of(
                        "spark.shop.region",
                        "north",
                        "spark.shop.password",
                        "x",
                        "spark.master",
                        "local"))
                .values())
        .containsExactly("*********(redacted)", "*********(redacted)", "north");
  }

  @Test
  void aMessageLosesOnlyThePasswordOfAUrl() {
    assertThat(
            Redaction.withoutPasswordsInUrls(
                "No route to mongodb://admin:p@ss@host:1/db or http://host:80/a@b"))
        .isEqualTo("No route to mongodb://admin:*********@host:1/db or http://host:80/a@b");
  }
}
