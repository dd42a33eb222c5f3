package dev.firesteel.core.lineage;

import dev.firesteel.common.Settings;
import dev.firesteel.core.io.FileSystems;
import dev.firesteel.core.keyed.KeyedRecords;
import dev.firesteel.core.serializer.RecordSerializer;
import dev.firesteel.rpc.RpcEnv;

/** The parts of an executor that operators use. */
public record TaskServices(
    Settings settings,
    RecordSerializer serializer,
    KeyedRecords keyed,
    FileSystems files,
    RpcEnv rpc) {}
