pragma solidity ^0.8.24;

struct Fees { uint256 rate; address to; }
struct Order { address token; uint256 amount; bool done; Fees fees; }

library Orders {
    function halve(Order memory order) internal pure { order.amount /= 2; }
}

contract Memory {
    using Orders for Order;

    mapping(address => Order) orders;
    uint256 total;
    address owner;

    function calleeChangesTheStruct(uint256 n) external {
        Order memory order;
        fill(order, n);
        order.halve();
        total = order.amount;
    }

    function everyExitCounts(Order memory order) external {
        cap(order);
        total = order.amount;
        owner = order.token;
    }

    function reassignedParameterIsNotShared(Order memory order) external {
        replace(order);
        total = order.amount;
    }

    function calldataIsCopied(Order calldata order) external {
        fill(order, 1);
        total = order.amount;
    }

    function nestedFieldLeavesItsSiblings(Order memory order) external {
        order.fees.rate = total;
        owner = order.fees.to;
        total = order.fees.rate;
    }

    function branchLeavesOtherFields(uint256 n) external {
        Order memory order = orders[msg.sender];
        if (n > 0) order.amount = n;
        owner = order.token;
        total = order.amount;
    }

    function loopChangesAField(uint256 n) external {
        Order memory order = Order(owner, 0, false, Fees(0, owner));
        for (uint256 i; i < n; ++i) {
            if (order.done) total = order.amount;
            (order.done, order.amount) = (true, i);
        }
    }

    function pointerIsChosen(bool mine) external {
        Order storage order = mine ? orders[msg.sender] : orders[owner];
        order.done = true;
    }

    function fill(Order memory order, uint256 n) private pure { order.amount = n; }

    function cap(Order memory order) private pure {
        if (order.amount > 9) {
            order.amount = 9;
            return;
        }
    }

    function replace(Order memory order) private view {
        order = orders[owner];
        order.amount = 1;
    }
}
