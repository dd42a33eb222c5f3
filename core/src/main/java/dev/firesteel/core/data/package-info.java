/**
 * Records, and the places that hold them: serializers, the memory budget, tables that spill, the
 * cache, the shuffle and file systems. It knows nothing of RDDs, stages or executors.
 */
package dev.firesteel.core.data;
