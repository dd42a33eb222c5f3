package dev.firesteel.deploy.protocol;

import dev.firesteel.rpc.RpcAddress;
import java.util.Optional;

/**
 * What a Worker says of itself.
 *
 * @param webUiUrl absent while it serves no web UI
 */
public record WorkerDescription(
    String id, RpcAddress address, Optional<String> webUiUrl, Resources offered) {}
