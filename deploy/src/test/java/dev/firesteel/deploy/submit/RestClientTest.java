package dev.firesteel.deploy.submit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.deploy.daemon.MasterAddresses;
import dev.firesteel.rpc.RpcAddress;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class RestClientTest {
  @Test
  void theTokenLeavesThisHostInTheClearOnlyForTheRestPort() throws IOException {
    Settings settings = SecurityManager.withSecret(Settings.empty());
    MasterAddresses masters = MasterAddresses.parse(List.of("spark://127.0.0.1:7077"));
    RestClient client = new RestClient(masters, settings, new SecurityManager(settings));

    client.checkMayGetToken(new RpcAddress("127.0.0.1", 7077));
    client.checkMayGetToken(new RpcAddress("192.0.2.1", 6066));
    assertThatThrownBy(() -> client.checkMayGetToken(new RpcAddress("192.0.2.1", 7077)))
        .hasMessageContaining("spark.master.rest.port=7077");
  }
}
