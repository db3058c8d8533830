#pragma once

#include "core/document/transaction.h"
#include "core/navigation/vantage.h"

namespace sightline {

/// What a pane shows when it looks through the preset.
Vantage vantageOf(const Preset& preset);
bool looksThrough(Vantage vantage, const Preset& preset);

/// Writes where one pane goes to the preset that it pilots, as one undo step for each gesture.
class Pilot {
public:
    explicit Pilot(Document& document) : m_document(document) {}

    /// Zero if nothing is piloted.
    PresetId preset() const { return m_preset; }
    int pane() const { return m_pane; }
    /// Commits any gesture on the preset before.
    void start(PresetId preset, int pane);
    void stop() { start(0, m_pane); }

    /// The pane's own gestures, and those of a panel's fields, which outlast the pane's coming to rest.
    void fly(const Vantage& goal, EditPhase phase) { write(m_flight, goal, phase); }
    void scrub(const Vantage& goal, EditPhase phase) { write(m_scrub, goal, phase); }
    /// Whether the preset follows the pane now. Otherwise the pane follows the preset, as after an undo.
    bool steering() const { return m_flight.isOpen() || m_scrub.isOpen(); }

private:
    void write(Transaction& gesture, const Vantage& goal, EditPhase phase);

    Document& m_document;
    PresetId m_preset = 0;
    int m_pane = 0;
    Transaction m_flight{m_document};
    Transaction m_scrub{m_document};
};

} // namespace sightline
