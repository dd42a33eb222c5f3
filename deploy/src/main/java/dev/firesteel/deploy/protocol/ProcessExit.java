package dev.firesteel.deploy.protocol;

import java.util.Optional;

/**
 * A process has ended.
 *
 * @param code absent if it could not be started
 */
public record ProcessExit(ProcessId id, Optional<Integer> code, String reason) {}
