// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

import "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";

interface IToken {
    function balanceOf(address who) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IBank {
    function withdrawETH(address to, uint256 amount) external;
    function withdrawToken(address to, uint256 amount) external;
}

interface ILedger {
    function holderOf(uint256 id) external view returns (address);
    function amountOf(uint256 id) external view returns (uint256);
    function close(uint256 id) external;
}

contract Drips {
    uint256 public lastDrip = block.timestamp;
    uint256 public raised;
    uint256 public next;
    address[] public queue;
    mapping(address => uint256) public tickets;

    function drip(address to) external { // want reentrancy
        (bool ok, ) = to.call{value: (block.timestamp - lastDrip) * 1 gwei}("");
        require(ok);
        lastDrip = block.timestamp;
    }

    function dripFirst(address to) external {
        uint256 due = (block.timestamp - lastDrip) * 1 gwei;
        lastDrip = block.timestamp;
        (bool ok, ) = to.call{value: due}("");
        require(ok);
    }

    function contribute() external payable { // want reentrancy
        uint256 taken = msg.value;
        if (raised + taken > 100 ether) {
            taken = 100 ether - raised;
            (bool ok, ) = msg.sender.call{value: msg.value - taken}("");
            require(ok);
        }
        raised += taken;
        tickets[msg.sender] += taken;
    }

    function enqueue() external payable {
        require(msg.value == 1 ether);
        queue.push(msg.sender);
    }

    function serve(uint256 count) external { // want reentrancy
        uint256 end = next + count;
        for (uint256 i = next; i < end; ++i) {
            (bool ok, ) = queue[i].call{value: 1 ether}("");
            require(ok);
        }
        next = end;
    }
}

contract SignedPayouts {
    address public immutable signer;
    mapping(address => bool) public keys;
    uint256 public nonce;
    mapping(bytes32 => bool) public spent;
    mapping(address => uint256) public nonces;

    constructor(address signer_) {
        signer = signer_;
        keys[signer_] = true;
    }

    function cash(uint256 amount, uint256 serial, bytes calldata signature) external { // want reentrancy
        bytes32 cheque = keccak256(abi.encode(address(this), block.chainid, msg.sender, amount, serial));
        require(!spent[cheque] && ECDSA.recover(cheque, signature) == signer, "refused");
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok);
        spent[cheque] = true;
    }

    function cashNext(uint256 amount, bytes calldata signature) external { // want reentrancy
        bytes32 cheque = keccak256(abi.encode(address(this), block.chainid, msg.sender, amount, nonces[msg.sender]));
        require(ECDSA.recover(cheque, signature) == signer, "refused");
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok);
        nonces[msg.sender]++;
    }

    function relay(address to, uint256 amount, bytes calldata data, bytes calldata signature) external { // want reentrancy
        require(keys[ECDSA.recover(keccak256(abi.encode(address(this), block.chainid, to, amount, data, nonce)), signature)], "refused");
        (bool ok, ) = to.call{value: amount}(data);
        require(ok);
        nonce++;
    }

    function relayFirst(address to, uint256 amount, bytes calldata data, bytes calldata signature) external {
        require(keys[ECDSA.recover(keccak256(abi.encode(address(this), block.chainid, to, amount, data, nonce++)), signature)], "refused");
        (bool ok, ) = to.call{value: amount}(data);
        require(ok);
    }
}

contract PaidThroughOthers {
    IBank public immutable bank;
    ILedger public immutable ledger;
    mapping(address => uint256) public owed;

    constructor(IBank bank_, ILedger ledger_) {
        (bank, ledger) = (bank_, ledger_);
    }

    function earn() external payable {
        owed[msg.sender] += msg.value;
    }

    function takeEther() external { // want reentrancy
        bank.withdrawETH(msg.sender, owed[msg.sender]);
        owed[msg.sender] = 0;
    }

    function takeTokens() external { // want reentrancy note
        bank.withdrawToken(msg.sender, owed[msg.sender]);
        owed[msg.sender] = 0;
    }

    function payOff(uint256 id) external { // want reentrancy
        (bool ok, ) = ledger.holderOf(id).call{value: ledger.amountOf(id)}("");
        require(ok);
        ledger.close(id);
    }
}

contract BudgetsInAnyToken {
    struct Budget {
        address sponsor;
        IToken token;
        uint256 left;
    }

    uint256 public count;
    mapping(uint256 => Budget) public budgets;

    function fund(IToken token, uint256 amount) external {
        token.transferFrom(msg.sender, address(this), amount);
        budgets[++count] = Budget(msg.sender, token, amount);
    }

    function takeBack(uint256 id, uint256 amount) external {
        Budget storage budget = budgets[id];
        require(budget.sponsor == msg.sender && amount <= budget.left, "refused");
        budget.left -= amount;
        budget.token.transfer(msg.sender, amount);
        if (budget.left == 0) delete budgets[id];
    }

    function takeBackAll(uint256 id) external { // want reentrancy
        Budget storage budget = budgets[id];
        require(budget.sponsor == msg.sender, "refused");
        budget.token.transfer(msg.sender, budget.left);
        delete budgets[id];
    }
}

interface IWallet {
    function execTransactionFromModule(address to, uint256 value, bytes calldata data, uint8 operation) external returns (bool);
}

contract SpendingLimits {
    IWallet public immutable wallet;
    mapping(address => uint256) public spent;

    constructor(IWallet wallet_) {
        wallet = wallet_;
    }

    function spend(address to, uint256 amount) external { // want reentrancy
        require(spent[msg.sender] + amount <= 1 ether, "limit");
        require(wallet.execTransactionFromModule(to, amount, "", 0));
        spent[msg.sender] += amount;
    }

    function spendFirst(address to, uint256 amount) external {
        spent[msg.sender] += amount;
        require(spent[msg.sender] <= 1 ether, "limit");
        require(wallet.execTransactionFromModule(to, amount, "", 0));
    }
}

contract OrdersKeptAsHashes {
    struct Order {
        address maker;
        IToken sold;
        IToken wanted;
        uint256 amount;
        uint256 price;
    }

    mapping(bytes32 => bool) public live;

    function post(Order calldata order) external {
        require(order.maker == msg.sender, "maker");
        order.sold.transferFrom(msg.sender, address(this), order.amount);
        live[keccak256(abi.encode(order))] = true;
    }

    function take(Order calldata order) external { // want reentrancy
        bytes32 id = keccak256(abi.encode(order));
        require(live[id], "gone");
        order.wanted.transferFrom(msg.sender, order.maker, order.price);
        order.sold.transfer(msg.sender, order.amount);
        live[id] = false;
    }

    function cancel(Order calldata order) external {
        bytes32 id = keccak256(abi.encode(order));
        require(live[id] && order.maker == msg.sender, "gone");
        live[id] = false;
        order.sold.transfer(msg.sender, order.amount);
    }
}
