// SPDX-License-Identifier: MIT
// Payouts that spend nothing, each beside a twin that spends the claim.
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address who) external view returns (uint256);
    function mint(address to, uint256 amount) external;
    function burn(address from, uint256 amount) external;
}

interface IBook {
    function spend(address who) external;
    function owed(address who) external view returns (uint256);
}

contract Staking {
    struct Stake {
        uint256 amount;
        uint256 since;
        uint256 debt;
        uint256 paid;
        bool closed;
    }
    IERC20 public token;
    IERC20 public receipt;
    IBook public book;
    address public owner = msg.sender;
    uint256 public rate;
    uint256 public perShare;
    uint256 public totalPaid;
    uint256 public total;
    uint256 public lastPaid;
    mapping(address => Stake) public stakes;

    function stake(uint256 amount) external {
        token.transferFrom(msg.sender, address(this), amount);
        stakes[msg.sender].amount += amount;
        stakes[msg.sender].since = block.timestamp;
        total += amount;
    }

    function exit() external { // want double-credit
        token.transfer(msg.sender, stakes[msg.sender].amount);
    }

    function exitLowersOnlyTheTotal() external { // want double-credit
        uint256 amount = stakes[msg.sender].amount;
        total -= amount;
        token.transfer(msg.sender, amount);
    }

    function exitClearsACopy() external { // want double-credit
        Stake memory mine = stakes[msg.sender];
        uint256 amount = mine.amount;
        mine.amount = 0;
        token.transfer(msg.sender, amount);
    }

    function exitClears() external {
        uint256 amount = stakes[msg.sender].amount;
        delete stakes[msg.sender];
        token.transfer(msg.sender, amount);
    }

    function exitCloses() external {
        require(!stakes[msg.sender].closed);
        stakes[msg.sender].closed = true;
        token.transfer(msg.sender, stakes[msg.sender].amount);
    }

    function exitClosesUntested() external { // want double-credit
        stakes[msg.sender].closed = true;
        token.transfer(msg.sender, stakes[msg.sender].amount);
    }

    function exitTestsUnclosed() external { // want double-credit
        require(!stakes[msg.sender].closed);
        payable(msg.sender).transfer(stakes[msg.sender].amount);
    }

    function exitClosesOnlyWhenRipe() external { // want double-credit
        Stake storage mine = stakes[msg.sender];
        require(!mine.closed);
        if (block.timestamp > mine.since + 30 days) {
            mine.closed = true;
        }
        token.transfer(msg.sender, mine.amount);
    }

    function withdraw(uint256 amount) external { // want double-credit
        require(amount <= stakes[msg.sender].amount);
        token.transfer(msg.sender, amount);
    }

    function withdrawDebits(uint256 amount) external {
        require(amount <= stakes[msg.sender].amount);
        stakes[msg.sender].amount -= amount;
        token.transfer(msg.sender, amount);
    }

    function interest() external { // want double-credit
        Stake storage mine = stakes[msg.sender];
        token.mint(msg.sender, mine.amount * rate * (block.timestamp - mine.since));
    }

    function interestCounted() external { // want double-credit
        Stake storage mine = stakes[msg.sender];
        uint256 due = mine.amount * rate * (block.timestamp - mine.since);
        mine.paid += due;
        totalPaid += due;
        token.transfer(msg.sender, due);
    }

    function interestRestarts() external {
        Stake storage mine = stakes[msg.sender];
        uint256 due = mine.amount * rate * (block.timestamp - mine.since);
        mine.since = block.timestamp;
        token.transfer(msg.sender, due);
    }

    function interestLessPaid() external {
        Stake storage mine = stakes[msg.sender];
        uint256 due = mine.amount * rate * (block.timestamp - mine.since) - mine.paid;
        mine.paid += due;
        token.transfer(msg.sender, due);
    }

    function interestOnEachWithdrawal(uint256 amount) external { // want double-credit
        Stake storage mine = stakes[msg.sender];
        uint256 due = mine.amount * rate * (block.timestamp - mine.since);
        mine.amount -= amount;
        token.transfer(msg.sender, amount + due);
    }

    function interestOnWhatIsWithdrawn(uint256 amount) external {
        Stake storage mine = stakes[msg.sender];
        uint256 due = amount * rate * (block.timestamp - mine.since);
        mine.amount -= amount;
        token.transfer(msg.sender, amount + due);
    }

    function harvest() external { // want double-credit
        Stake storage mine = stakes[msg.sender];
        token.transfer(msg.sender, mine.amount * perShare / 1e12 - mine.debt);
    }

    function harvestSetsDebt() external {
        Stake storage mine = stakes[msg.sender];
        token.transfer(msg.sender, mine.amount * perShare / 1e12 - mine.debt);
        mine.debt = mine.amount * perShare / 1e12;
    }

    function harvestFor(address who) external { // want double-credit
        token.transfer(who, stakes[who].amount * perShare / 1e12 - stakes[who].debt);
    }

    function _accrue(Stake storage mine) private {
        mine.debt += mine.amount * rate * (block.timestamp - mine.since);
        mine.since = block.timestamp;
    }

    function collectAccrued() external { // want double-credit
        Stake storage mine = stakes[msg.sender];
        _accrue(mine);
        token.transfer(msg.sender, mine.debt);
    }

    function collectAccruedAndClear() external {
        Stake storage mine = stakes[msg.sender];
        _accrue(mine);
        token.transfer(msg.sender, mine.debt);
        mine.debt = 0;
    }

    function depositAndHarvest(uint256 amount) external { // want double-credit
        Stake storage mine = stakes[msg.sender];
        token.transfer(msg.sender, mine.amount * perShare / 1e12 - mine.debt);
        token.transferFrom(msg.sender, address(this), amount);
        mine.amount += amount;
    }

    function interestOnASharedClock() external {
        uint256 due = stakes[msg.sender].amount * (block.timestamp - lastPaid);
        lastPaid = block.timestamp;
        token.transfer(msg.sender, due);
    }

    function loyaltyBonus() external { // want double-credit
        require(stakes[msg.sender].amount > 0);
        token.transfer(msg.sender, rate);
    }

    function payAsOwner(address who) external {
        require(msg.sender == owner);
        token.transfer(who, stakes[who].amount);
    }

    function redeem() external { // want double-credit
        token.transfer(msg.sender, receipt.balanceOf(msg.sender) * rate);
    }

    function redeemBurns() external {
        uint256 held = receipt.balanceOf(msg.sender);
        receipt.burn(msg.sender, held);
        token.transfer(msg.sender, held * rate);
    }

    function redeemTakesBack() external {
        uint256 held = receipt.balanceOf(msg.sender);
        receipt.transferFrom(msg.sender, address(this), held);
        token.transfer(msg.sender, held * rate);
    }

    function spentElsewhere() external {
        uint256 due = book.owed(msg.sender);
        book.spend(msg.sender);
        token.transfer(msg.sender, due);
    }
}

contract Sale {
    struct Order {
        address buyer;
        uint256 paid;
        bool refunded;
    }
    IERC20 public token;
    bool public failed;
    uint256 public price;
    address public owner = msg.sender;
    mapping(uint256 => Order) public orders;
    mapping(address => uint256) public paidIn;
    mapping(address => uint256) public allocation;
    mapping(address => uint256) public lastClaim;

    function allot(address who, uint256 amount) external {
        require(msg.sender == owner);
        allocation[who] = amount;
    }

    function order(uint256 id) external payable {
        require(orders[id].buyer == address(0));
        orders[id] = Order(msg.sender, msg.value, false);
        paidIn[msg.sender] += msg.value;
    }

    function refund() external { // want double-credit
        require(failed);
        (bool ok, ) = msg.sender.call{value: paidIn[msg.sender]}("");
        require(ok);
    }

    function cancel(uint256 id) external { // want double-credit
        require(orders[id].buyer == msg.sender);
        payable(msg.sender).transfer(orders[id].paid);
    }

    function cancelFor(uint256 id) external { // want double-credit
        require(failed && !orders[id].refunded);
        payable(orders[id].buyer).transfer(orders[id].paid);
    }

    function cancelMarks(uint256 id) external {
        require(!orders[id].refunded);
        orders[id].refunded = true;
        payable(orders[id].buyer).transfer(orders[id].paid);
    }

    function claim() external { // want double-credit
        require(allocation[msg.sender] > 0);
        token.transfer(msg.sender, allocation[msg.sender]);
    }

    function claimMonthly() external { // want double-credit
        require(block.timestamp > lastClaim[msg.sender] + 30 days);
        token.transfer(msg.sender, allocation[msg.sender] / 12);
    }

    function claimMonthlyMarks() external {
        require(block.timestamp > lastClaim[msg.sender] + 30 days);
        lastClaim[msg.sender] = block.timestamp;
        token.transfer(msg.sender, allocation[msg.sender] / 12);
    }

    function buy() external payable {
        require(allocation[msg.sender] > 0);
        token.transfer(msg.sender, msg.value * price);
    }

    function buyAllocation() external payable {
        require(msg.value == allocation[msg.sender] * price);
        token.transfer(msg.sender, allocation[msg.sender]);
    }

    function sweep() external {
        require(allocation[msg.sender] > 0);
        token.transfer(msg.sender, token.balanceOf(address(this)));
    }
}
