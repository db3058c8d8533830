#pragma once

#include "ui/widgets/property_form.h"

namespace sightline {

/// The widget for one field, and how to show values in it: one for each object, and at least one.
struct ValueEditor {
    QWidget* widget = nullptr;
    std::function<void(std::span<const Value>)> show;
};

using OnValueEdit = std::function<void(const ValueEdit&, EditPhase)>;

ValueEditor makeValueEditor(const Field& field, const OnValueEdit& onEdit);

} // namespace sightline
