package dev.firesteel.core.env;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.core.data.io.OutputCommitCoordinator;
import dev.firesteel.core.data.memory.Fixtures;
import dev.firesteel.core.scheduler.Parcel;
import dev.firesteel.core.scheduler.events.LiveListenerBus;
import java.io.IOException;
import java.net.Socket;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SparkEnvTest {
  private final SparkConf conf =
      new SparkConf(false)
          .setMaster("local")
          .set("spark.driver.host", "127.0.0.1")
          .set("spark.driver.port", "0");
  private final LiveListenerBus bus = new LiveListenerBus(Settings.empty());

  @Test
  void writesTheBoundPortBackAndKeepsTheRandomSecretOutOfTheConf() throws IOException {
    try (SparkEnv env = SparkEnv.createDriverEnv(conf, true, bus, 1);
        Socket socket = new Socket("127.0.0.1", conf.getInt("spark.driver.port", 0))) {
      assertThat(socket.getPort()).isEqualTo(env.rpcEnv().address().orElseThrow().port());
      assertThat(env.securityManager().isAuthenticationEnabled()).isTrue();
      assertThat(conf.contains("spark.authenticate.secret")).isFalse();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void whatGoesInAControlMessageIsCompressedOnlyOnEncryptedLinks(boolean tls) throws IOException {
    byte[] text = Fixtures.text(1, 50_000);
    conf.set("spark.firesteel.tls.loopback", "" + tls);
    try (SparkEnv env = SparkEnv.createDriverEnv(conf, false, bus, 1)) {
      env.blockTransfer().listen("127.0.0.1", "127.0.0.1", env.securityManager());
      Parcel parcel = env.parcels().pack(text.length, text.length, sink -> sink.write(text));

      assertThat(parcel instanceof Parcel.Compressed small && small.bytes().length < 15_000)
          .isEqualTo(tls);
      assertThat(parcel.size()).isEqualTo(text.length);
      assertThat(env.parcels().open(parcel)).hasBinaryContent(text);
      assertThat(env.parcels().open(env.parcels().packOnDisk(parcel))).hasBinaryContent(text);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"spark.driver.host", "spark.driver.port"})
  void requiresTheDriversAddress(String key) {
    assertThatThrownBy(() -> SparkEnv.createDriverEnv(conf.remove(key), true, bus, 1))
        .hasMessageContaining(key);
  }

  @Test
  void takesAStandInCommitCoordinator() {
    OutputCommitCoordinator standIn =
        (OutputCommitCoordinator)
            java.lang.reflect.Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {OutputCommitCoordinator.class},
                (proxy, method, arguments) -> null);
    try (SparkEnv env = SparkEnv.createDriverEnv(conf, true, bus, 1, standIn)) {
      assertThat(env.driverServices().outputCommitCoordinator() == standIn).isTrue();
    }
  }

  @Test
  void anExecutorDoesNotListen() {
    SecurityManager security = SecurityManager.forApplication(Settings.empty(), "app", "secret");
    try (SparkEnv env = SparkEnv.createExecutorEnv(conf, "0", "127.0.0.1", 1, security)) {
      assertThat(env.rpcEnv().address()).isEmpty();
      assertThat(conf.contains("spark.executor.port")).isFalse();
    }
  }
}
