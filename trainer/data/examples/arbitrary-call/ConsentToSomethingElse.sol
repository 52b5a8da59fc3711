pragma solidity ^0.8.20;

import "./libraries/Assets.sol";
import "./libraries/Checks.sol";

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// The votes are for an id, and only one function ties the call to that id.
contract Council {
    address owner = msg.sender;
    IERC20 coin;
    mapping(address => uint256) deposits;
    mapping(address => bool) members;
    mapping(uint256 => uint256) ayes;
    mapping(uint256 => mapping(address => bool)) voted;
    mapping(uint256 => bytes32) digests;

    function deposit(uint256 amount) external { coin.transferFrom(msg.sender, address(this), amount); deposits[msg.sender] += amount; }
    function withdraw(uint256 amount) external { deposits[msg.sender] -= amount; coin.transfer(msg.sender, amount); }
    function appoint(address member) external { require(msg.sender == owner); members[member] = true; }
    function propose(uint256 id, bytes32 digest) external { require(members[msg.sender] && digests[id] == 0); digests[id] = digest; }
    function vote(uint256 id) external {
        require(members[msg.sender] && !voted[id][msg.sender]);
        voted[id][msg.sender] = true;
        ayes[id]++;
    }

    function execute(uint256 id, address target, bytes calldata data) external {
        require(ayes[id] >= 3);
        require(keccak256(abi.encode(target, data)) == digests[id]);
        delete digests[id];
        (bool ok, ) = target.call(data);
        require(ok);
    }
    function executeAny(uint256 id, address target, bytes calldata data) external {
        require(ayes[id] >= 3);
        (bool ok, ) = target.call(data); // want arbitrary-call
        require(ok);
    }
}

// A payer has agreed to a price, but not to what the caller adds.
contract Billing {
    IERC20 coin;
    mapping(address => mapping(address => uint256)) price;

    function agree(address merchant, uint256 amount) external { price[msg.sender][merchant] = amount; }
    function charge(address payer, address merchant) external {
        uint256 due = price[payer][merchant];
        price[payer][merchant] = 0;
        coin.transferFrom(payer, merchant, due);
    }
    function chargeWithTip(address payer, address merchant, uint256 tip) external {
        coin.transferFrom(payer, merchant, price[payer][merchant] + tip); // want arbitrary-call
    }
}

// The libraries whose source is missing keep out no caller and no target.
contract TimedSwapper {
    address owner = msg.sender;
    IERC20 coin;
    mapping(address => uint256) deposits;

    function deposit(uint256 amount) external { coin.transferFrom(msg.sender, address(this), amount); deposits[msg.sender] += amount; }
    function withdraw(uint256 amount) external { deposits[msg.sender] -= amount; coin.transfer(msg.sender, amount); }

    function approveAndSwap(address router, bytes calldata data, uint256 amount) external {
        Assets.maxApproveERC20(coin, router, amount);
        (bool ok, ) = router.call(data); // want arbitrary-call
        require(ok);
    }
    function swap(address router, bytes calldata data, uint256 deadline) external {
        Checks.checkDeadline(deadline);
        (bool ok, ) = router.call(data); // want arbitrary-call
        require(ok);
    }
}
