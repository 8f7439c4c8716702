"""A lecturer and some students, each in a browser of their own."""

from playwright.sync_api import expect


class Hall:
    def __init__(self, visit, *urls, students=3, **options):
        self.lecturer = visit("curve_fitting?preset=1", urls[0], **options)
        self.lecturer.tool("Start class")
        self.code = self.lecturer.page.locator("[data-class]").get_attribute("data-class")
        self.students = [
            visit(f"decision_theory?class={self.code}", urls[-1 - n % len(urls)], **options)
            for n in range(students)
        ]
        self.follow("ask=on")

    def follow(self, text):
        for student in self.students:
            student.until(text)

    def click(self, key="PageDown"):
        self.lecturer.page.keyboard.press(key)

    def counts(self, text):
        expect(self.lecturer.page.locator(".count")).to_have_text(text)

    def ask(self, link):
        self.lecturer.travel(f"{link}&class={self.code}")
        self.lecturer.button("Ask the class").click()
        self.is_open()

    def is_open(self):
        expect(self.lecturer.button("Show answers")).to_be_visible()
        for student in self.students:
            expect(student.button("Send my answer")).to_be_visible()

    def press(self, name):
        """Press a button of the class's card, which a question or Present folds away."""
        if self.lecturer.page.locator(".class-menu:not([open])").count():
            self.lecturer.page.locator(".class-menu summary").click()
        self.lecturer.button(name).click()

    def projects(self, *names):
        for name in names:
            expect(self.lecturer.page.locator(".plots")).to_contain_text(name)


def is_told(student, status):
    expect(student.page.locator(".class-chip")).to_have_text(status)


def send(student):
    student.button("Send my answer").click()
    is_told(student, "Answer sent")


def choose(student, number):
    student.page.locator(".choices button").nth(number - 1).click()
    is_told(student, "Not sent yet")
    send(student)
