#pragma once

#include "ui/theme.h"

#include <QPainter>

namespace bitpress::ui {

/// An item view that shows a hint while it has no rows.
template <typename View>
class Hinted : public View {
public:
    using View::View;

    void setHint(const QString& hint)
    {
        m_hint = hint;
        this->viewport()->update();
    }

protected:
    void paintEvent(QPaintEvent* event) override
    {
        View::paintEvent(event);
        if (this->model()->rowCount() == 0) {
            QPainter painter(this->viewport());
            painter.setPen(theme::subdued());
            painter.drawText(this->viewport()->rect().adjusted(24, 0, -24, 0),
                             Qt::AlignCenter | Qt::TextWordWrap, m_hint);
        }
    }

private:
    QString m_hint;
};

/// Creates a `Hinted<View>` as a plain `View*`, for owners that never change the hint.
template <typename View>
View* hintedView(const QString& hint)
{
    auto* view = new Hinted<View>;
    view->setHint(hint);
    return view;
}

} // namespace bitpress::ui
