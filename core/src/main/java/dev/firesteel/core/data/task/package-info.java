/** What a running task offers to the engine code that it calls. Depends on nothing else in core. */
package dev.firesteel.core.data.task;
