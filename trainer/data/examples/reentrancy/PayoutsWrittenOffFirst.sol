// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface ISolver {
    function solve(bytes calldata data) external;
}

contract RewardsBookedBeforeTheyGo {
    struct Staker {
        uint256 amount;
        uint256 debt;
    }

    mapping(address => Staker) public stakers;
    uint256 private perShare;
    uint256 private updatedAt;
    uint256 private staked;

    function _index() private view returns (uint256) {
        return perShare + (block.timestamp - updatedAt) * 1e18 / staked;
    }

    function _due() private view returns (uint256) {
        return _index() * stakers[msg.sender].amount / 1e18 - stakers[msg.sender].debt;
    }

    function harvest() external {
        uint256 due = _due();
        stakers[msg.sender].debt += due;
        (bool ok, ) = msg.sender.call{value: due}("");
        require(ok);
        perShare = _index();
        updatedAt = block.timestamp;
    }

    function harvestLate() external {
        uint256 due = _due();
        (bool ok, ) = msg.sender.call{value: due}(""); // want reentrancy
        require(ok);
        stakers[msg.sender].debt += due;
    }
}

contract RequestsAndTheirIndex {
    struct Request {
        address owner;
        uint256 amount;
    }

    uint256 private count;
    mapping(uint256 => Request) public requests;
    mapping(address => uint256[]) private idsOf;
    mapping(address => uint256) public openCount;
    mapping(address => uint256) public bonus;

    function request() external payable {
        requests[++count] = Request(msg.sender, msg.value);
        idsOf[msg.sender].push(count);
        openCount[msg.sender]++;
        bonus[msg.sender] += msg.value / 100;
    }

    function claimLast() external {
        uint256[] storage ids = idsOf[msg.sender];
        require(ids.length > 0);
        Request storage last = requests[ids[ids.length - 1]];
        uint256 amount = last.amount;
        require(amount > 0);
        last.amount = 0;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok);
        ids.pop();
    }

    function claim(uint256 id) external {
        require(requests[id].owner == msg.sender);
        if (openCount[msg.sender] > 0) {
            uint256 amount = requests[id].amount;
            delete requests[id];
            (bool ok, ) = msg.sender.call{value: amount}("");
            require(ok);
            unchecked {
                openCount[msg.sender]--;
            }
        }
    }

    function claimCounted(uint256 id) external {
        require(requests[id].owner == msg.sender && openCount[msg.sender] > 0);
        uint256 amount = requests[id].amount;
        delete requests[id];
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok);
        unchecked {
            openCount[msg.sender]--;
        }
    }

    function claimMany(uint256[] calldata ids) external {
        require(openCount[msg.sender] >= ids.length);
        uint256 sum;
        for (uint256 i; i < ids.length; ++i) {
            require(requests[ids[i]].owner == msg.sender);
            sum += requests[ids[i]].amount;
            delete requests[ids[i]];
        }
        (bool ok, ) = msg.sender.call{value: sum}("");
        require(ok);
        unchecked {
            openCount[msg.sender] -= ids.length;
        }
    }

    function claimWithBonus(uint256 id) external {
        require(requests[id].owner == msg.sender);
        uint256 amount = requests[id].amount;
        delete requests[id];
        (bool ok, ) = msg.sender.call{value: amount + bonus[msg.sender]}(""); // want reentrancy
        require(ok);
        bonus[msg.sender] = 0;
    }
}

contract LimitOverManyVouchers {
    address private immutable issuer = msg.sender;
    mapping(uint256 => uint256) public worth;
    uint256 public paidToday;

    function issue(uint256 id) external payable {
        require(msg.sender == issuer);
        worth[id] = msg.value;
    }

    function cash(uint256 id) external {
        uint256 amount = worth[id];
        require(amount > 0 && paidToday + amount <= 10 ether);
        worth[id] = 0;
        (bool ok, ) = msg.sender.call{value: amount}(""); // want reentrancy
        require(ok);
        paidToday += amount;
    }
}

contract ProofSpentAfterTheCall {
    address private immutable bridge = msg.sender;
    mapping(bytes32 => uint256) public deposit;
    mapping(bytes32 => bool) public refunded;
    mapping(bytes32 => bool) private proofs;

    function lock(bytes32 order) external payable {
        deposit[order] += msg.value;
    }

    function prove(bytes32 order) external {
        require(msg.sender == bridge);
        proofs[keccak256(abi.encode(order, "refund"))] = true;
    }

    function refund(bytes32 order, ISolver solver, bytes calldata data) external {
        require(!refunded[order]);
        solver.solve(data);
        bytes32 proof = keccak256(abi.encode(order, "refund"));
        require(proofs[proof]);
        delete proofs[proof];
        refunded[order] = true;
        payable(msg.sender).transfer(deposit[order]);
    }

    function refundKeepingTheProof(bytes32 order, ISolver solver, bytes calldata data) external {
        require(!refunded[order]);
        solver.solve(data); // want reentrancy
        require(proofs[keccak256(abi.encode(order, "refund"))]);
        refunded[order] = true;
        payable(msg.sender).transfer(deposit[order]);
    }
}

contract WholeBalanceSubtracted {
    mapping(address => uint256) public held;

    function add() external payable {
        held[msg.sender] += msg.value;
    }

    function take() external {
        uint256 amount = held[msg.sender];
        (bool ok, ) = msg.sender.call{value: amount}(""); // want reentrancy note
        require(ok);
        held[msg.sender] -= amount;
    }
}
