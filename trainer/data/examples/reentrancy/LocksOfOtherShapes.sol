// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IHook {
    function run(uint256 amount) external;
}

contract LockInAStruct {
    struct State {
        uint128 liquidity;
        bool unlocked;
    }

    State private state = State(0, true);
    mapping(address => uint256) public owed;

    function add() external payable {
        require(state.unlocked);
        owed[msg.sender] += msg.value;
    }

    function take() external {
        State memory start = state;
        require(start.unlocked);
        state.unlocked = false;
        (bool ok, ) = msg.sender.call{value: owed[msg.sender]}("");
        require(ok);
        owed[msg.sender] = 0;
        state.unlocked = true;
    }
}

contract LockForEachPool {
    mapping(uint256 => bool) private busy;
    mapping(uint256 => mapping(address => uint256)) public owed;

    modifier alone(uint256 pool) {
        require(!busy[pool]);
        busy[pool] = true;
        _;
        busy[pool] = false;
    }

    function add(uint256 pool) external payable alone(pool) {
        owed[pool][msg.sender] += msg.value;
    }

    function take(uint256 pool) external alone(pool) {
        (bool ok, ) = msg.sender.call{value: owed[pool][msg.sender]}("");
        require(ok);
        owed[pool][msg.sender] = 0;
    }
}

contract LockThatReturns {
    bool private busy;
    mapping(address => uint256) public owed;

    modifier alone() {
        if (busy) return;
        busy = true;
        _;
        busy = false;
    }

    function add() external payable alone {
        owed[msg.sender] += msg.value;
    }

    function take() external alone {
        (bool ok, ) = msg.sender.call{value: owed[msg.sender]}("");
        require(ok);
        owed[msg.sender] = 0;
    }
}

contract OneCallInEachBlock {
    mapping(address => uint256) private lastBlock;
    mapping(address => uint256) public owed;

    modifier spaced() {
        require(lastBlock[msg.sender] < block.number);
        lastBlock[msg.sender] = block.number;
        _;
    }

    function add() external payable spaced {
        owed[msg.sender] += msg.value;
    }

    function take() external spaced {
        (bool ok, ) = msg.sender.call{value: owed[msg.sender]}("");
        require(ok);
        owed[msg.sender] = 0;
    }
}

contract SiblingsBesideALock {
    bool private busy;
    mapping(address => uint256) public owed;
    mapping(address => uint256) public points;
    mapping(address => uint256) public stake;

    modifier alone() {
        require(!busy);
        busy = true;
        _;
        busy = false;
    }

    // Adding to a balance that is about to be cleared loses the caller money.
    function add() external payable {
        owed[msg.sender] += msg.value;
        stake[msg.sender] += msg.value;
    }

    function take() external alone {
        (bool ok, ) = msg.sender.call{value: owed[msg.sender]}("");
        require(ok);
        owed[msg.sender] = 0;
    }

    function moveStake(address to, uint256 amount) external {
        stake[msg.sender] -= amount;
        stake[to] += amount;
    }

    function unstake() external alone {
        (bool ok, ) = msg.sender.call{value: stake[msg.sender]}(""); // want reentrancy
        require(ok);
        stake[msg.sender] = 0;
    }

    function play(IHook hook) external alone {
        hook.run(points[msg.sender]);
        points[msg.sender] += 1;
    }
}
