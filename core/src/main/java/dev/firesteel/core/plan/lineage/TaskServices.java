package dev.firesteel.core.plan.lineage;

import dev.firesteel.common.Settings;
import dev.firesteel.core.data.io.FileSystems;
import dev.firesteel.core.data.serializer.RecordSerializer;
import dev.firesteel.core.data.tables.KeyedRecords;
import dev.firesteel.rpc.RpcEnv;

/** The parts of an executor that operators use. */
public record TaskServices(
    Settings settings,
    RecordSerializer serializer,
    KeyedRecords keyed,
    FileSystems files,
    RpcEnv rpc) {}
