// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IDeedReceiver {
    function onERC721Received(address operator, address from, uint256 id, bytes calldata data) external returns (bytes4);
}

contract LockedTill {
    address private immutable desk = msg.sender;
    bool private busy;

    function pay(address to, uint256 amount) external {
        require(msg.sender == desk && !busy);
        busy = true;
        (bool ok, ) = to.call{value: amount}("");
        require(ok);
        busy = false;
    }
}

contract OpenTill {
    address private immutable desk = msg.sender;

    function pay(address to, uint256 amount) external {
        require(msg.sender == desk);
        (bool ok, ) = to.call{value: amount}("");
        require(ok);
    }
}

contract RebateDesk {
    address private immutable admin = msg.sender;
    LockedTill private lockedTill;
    OpenTill private openTill;
    mapping(address => uint256) public rebate;
    mapping(address => uint256) public earned;
    mapping(address => uint256) public drawn;
    mapping(address => bool) public welcomed;

    function grant(address to, uint256 amount) external {
        require(msg.sender == admin);
        rebate[to] = amount;
        earned[to] += amount;
    }

    function rebateFromLocked() external {
        lockedTill.pay(msg.sender, rebate[msg.sender]); // want reentrancy note
        rebate[msg.sender] = 0;
    }

    function rebateFromOpen() external {
        openTill.pay(msg.sender, rebate[msg.sender]); // want reentrancy
        rebate[msg.sender] = 0;
    }

    function drawFromLocked(uint256 amount) external {
        require(drawn[msg.sender] + amount <= earned[msg.sender]);
        lockedTill.pay(msg.sender, amount); // want reentrancy note
        drawn[msg.sender] += amount;
    }

    function drawFromOpen(uint256 amount) external {
        require(drawn[msg.sender] + amount <= earned[msg.sender]);
        openTill.pay(msg.sender, amount); // want reentrancy
        drawn[msg.sender] += amount;
    }

    function welcomeFromLocked() external {
        require(!welcomed[msg.sender]);
        lockedTill.pay(msg.sender, 0.01 ether); // want reentrancy note
        welcomed[msg.sender] = true;
    }

    function welcomeFromOpen() external {
        require(!welcomed[msg.sender]);
        openTill.pay(msg.sender, 0.01 ether); // want reentrancy
        welcomed[msg.sender] = true;
    }
}

contract Deeds {
    address private immutable registrar = msg.sender;
    uint256 private last;
    mapping(uint256 => address) public holderOf;

    function issue(address to, uint256 id) public {
        require(msg.sender == registrar && holderOf[id] == address(0));
        holderOf[id] = to;
        IDeedReceiver(to).onERC721Received(msg.sender, address(0), id, "");
    }

    function issueNext(address to) external {
        issue(to, ++last);
    }
}

contract LandOffice {
    Deeds private deeds;
    uint256 public sold;
    mapping(bytes32 => uint256) public expiry;
    mapping(address => bool) public served;

    function register(string calldata name) external payable {
        bytes32 key = keccak256(bytes(name));
        require(msg.value == 1 ether && expiry[key] == 0);
        deeds.issue(msg.sender, uint256(key));
        expiry[key] = block.timestamp + 365 days;
    }

    function buyNumbered() external payable {
        require(msg.value == 1 ether && sold < 100);
        deeds.issue(msg.sender, sold);
        sold++;
    }

    function buyNext() external payable {
        require(msg.value == 1 ether && sold < 100);
        deeds.issueNext(msg.sender); // want reentrancy
        sold++;
    }

    function buySeveral(uint256 count) external payable {
        require(msg.value == count * 1 ether && sold + count <= 100);
        for (uint256 i; i < count; ++i) {
            deeds.issueNext(msg.sender); // want reentrancy
        }
        sold += count;
    }

    function claimAny(uint256 id) external {
        require(!served[msg.sender]);
        deeds.issue(msg.sender, id); // want reentrancy
        served[msg.sender] = true;
    }

    function claimNext() external {
        require(!served[msg.sender]);
        deeds.issueNext(msg.sender); // want reentrancy
        served[msg.sender] = true;
    }
}
